//! Rows of named counts, which are what the weights multiply.

/// Declares an enum that names the counts of a row.
macro_rules! counts {
    ($(#[$meta:meta])* enum $name:ident in $row:ident { $($(#[$doc:meta])* $count:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name { $($(#[$doc])* $count),* }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($count)),*];
            pub const COUNT: usize = Self::NAMES.len();
        }

        #[derive(Clone, Copy, Debug)]
        pub(super) struct $row(pub [i32; $name::COUNT]);

        impl Default for $row {
            fn default() -> Self {
                Self([0; $name::COUNT])
            }
        }

        impl std::ops::Index<$name> for $row {
            type Output = i32;

            fn index(&self, count: $name) -> &i32 {
                &self.0[count as usize]
            }
        }

        impl std::ops::IndexMut<$name> for $row {
            fn index_mut(&mut self, count: $name) -> &mut i32 {
                &mut self.0[count as usize]
            }
        }
    };
}

/// No number on a card counts for more than this, so that sums cannot overflow.
const LARGEST: i32 = 30;

pub(super) fn bounded(number: i32) -> i32 {
    number.clamp(0, LARGEST)
}

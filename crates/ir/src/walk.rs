//! Traversal of the IR in field order, which is the order of a card's text.

use crate::{
    Ability, Amount, Change, Choice, Condition, Effect, EventPattern, Filter, Kinds, Name, Rule, Selector, Var,
};

/// What a visitor wants after seeing a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Descend,
    Skip,
}

/// A part of the IR that can be traversed, parents before children.
pub trait Walk {
    /// Visits everything below `self`, but not `self`.
    fn walk_inside<'a>(&'a self, _visit: &mut dyn FnMut(Node<'a>) -> Next) {}
    fn walk_inside_mut(&mut self, _visit: &mut dyn FnMut(NodeMut<'_>) -> Next) {}

    /// Visits `self` and everything below it.
    fn walk<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>) -> Next) {
        self.walk_inside(visit);
    }

    fn walk_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>) -> Next) {
        self.walk_inside_mut(visit);
    }

    /// Visits the selectors that must be of some kinds, as far down as the first [`Node`]s below `self`.
    fn sorted_inside(&self, _visit: &mut dyn FnMut(&Selector, Kinds)) {}

    /// The same, but nothing if `self` is a node.
    fn sorted(&self, visit: &mut dyn FnMut(&Selector, Kinds)) {
        self.sorted_inside(visit);
    }

    /// Whether `self` or anything below it passes the test.
    fn contains_node<'a>(&'a self, mut test: impl FnMut(Node<'a>) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |node| {
            found = found || test(node);
            if found { Next::Skip } else { Next::Descend }
        });
        found
    }
}

macro_rules! visited {
    ($($name:ident),*) => {
        /// A node met by [`Walk::walk`].
        #[derive(Clone, Copy, Debug)]
        pub enum Node<'a> { $($name(&'a $name)),* }

        /// A node met by [`Walk::walk_mut`].
        #[derive(Debug)]
        pub enum NodeMut<'a> { $($name(&'a mut $name)),* }
    };
}

visited!(Ability, Amount, Change, Choice, Condition, Effect, EventPattern, Filter, Rule, Selector, Var);

/// The `walk` methods of a type that is a variant of [`Node`].
macro_rules! visit_self {
    ($name:ident) => {
        fn walk<'a>(&'a self, visit: &mut dyn FnMut($crate::Node<'a>) -> $crate::Next) {
            if visit($crate::Node::$name(self)) == $crate::Next::Descend {
                self.walk_inside(visit);
            }
        }

        fn walk_mut(&mut self, visit: &mut dyn FnMut($crate::NodeMut<'_>) -> $crate::Next) {
            if visit($crate::NodeMut::$name(self)) == $crate::Next::Descend {
                self.walk_inside_mut(visit);
            }
        }

        fn sorted(&self, _visit: &mut dyn FnMut(&$crate::Selector, $crate::Kinds)) {}
    };
}

/// Derives the common traits and [`Walk`] for a struct or an enum of the IR.
macro_rules! part {
    ($(@$node:ident)? $(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* pub $field:ident: $type:ty),* $(,)?
    }) => {
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* pub $field: $type),* }

        impl $crate::Walk for $name {
            fn walk_inside<'a>(&'a self, visit: &mut dyn FnMut($crate::Node<'a>) -> $crate::Next) {
                $($crate::Walk::walk(&self.$field, visit);)*
            }

            fn walk_inside_mut(&mut self, visit: &mut dyn FnMut($crate::NodeMut<'_>) -> $crate::Next) {
                $($crate::Walk::walk_mut(&mut self.$field, visit);)*
            }

            fn sorted_inside(&self, visit: &mut dyn FnMut(&$crate::Selector, $crate::Kinds)) {
                $($crate::Walk::sorted(&self.$field, visit);)*
            }

            $(visit_self!($node);)?
        }
    };
    ($(@$node:ident)? $(#[$meta:meta])* pub enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident $({
            $($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)?
        })?),* $(,)?
    }) => {
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant $({ $($(#[$field_meta])* $field: $type),* })?),* }

        #[allow(unused_variables, reason = "an enum may have no fields to visit")]
        impl $crate::Walk for $name {
            fn walk_inside<'a>(&'a self, visit: &mut dyn FnMut($crate::Node<'a>) -> $crate::Next) {
                match self {
                    $(Self::$variant $({ $($field),* })? => { $($($crate::Walk::walk($field, visit);)*)? })*
                }
            }

            fn walk_inside_mut(&mut self, visit: &mut dyn FnMut($crate::NodeMut<'_>) -> $crate::Next) {
                match self {
                    $(Self::$variant $({ $($field),* })? => { $($($crate::Walk::walk_mut($field, visit);)*)? })*
                }
            }

            fn sorted_inside(&self, visit: &mut dyn FnMut(&$crate::Selector, $crate::Kinds)) {
                match self {
                    $(Self::$variant $({ $($field),* })? => { $($($crate::Walk::sorted($field, visit);)*)? })*
                }
            }

            $(visit_self!($node);)?
        }
    };
}

/// Like `part!`, for a type that visitors are shown.
macro_rules! node {
    ($(#[$meta:meta])* pub $form:ident $name:ident $body:tt) => {
        part! { @$name $(#[$meta])* pub $form $name $body }
    };
}

impl Walk for Var {
    visit_self!(Var);
}

impl Walk for bool {}
impl Walk for i32 {}
impl Walk for u32 {}
impl Walk for Name {}

macro_rules! container {
    ($($container:ident),*) => {$(
        impl<T: Walk> Walk for $container<T> {
            fn walk_inside<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>) -> Next) {
                self.iter().for_each(|item| item.walk(visit));
            }

            fn walk_inside_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>) -> Next) {
                self.iter_mut().for_each(|item| item.walk_mut(visit));
            }

            fn sorted_inside(&self, visit: &mut dyn FnMut(&Selector, Kinds)) {
                self.iter().for_each(|item| item.sorted(visit));
            }
        }
    )*};
}

container!(Option, Vec);

impl<T: Walk> Walk for Box<T> {
    fn walk_inside<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>) -> Next) {
        T::walk(self, visit);
    }

    fn walk_inside_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>) -> Next) {
        T::walk_mut(self, visit);
    }

    fn sorted_inside(&self, visit: &mut dyn FnMut(&Selector, Kinds)) {
        T::sorted(self, visit);
    }
}

//! Writes a block in the standard layout.

use crate::{Key, Kind};

/// A block with these fields, ending in a line feed. Blank fields are left out.
pub fn write_block<'a>(kind: Kind, name: &str, fields: impl IntoIterator<Item = (Key, &'a str)>) -> String {
    let mut block = [kind.word(), " ", name, "\n"].concat();
    for (key, value) in fields {
        let lines: Vec<_> = lines_of(value).collect();
        if !lines.is_empty() {
            write_field(&mut block, key, &lines);
        }
    }
    block
}

/// A value's lines, trimmed and without the blank ones.
pub fn lines_of(value: &str) -> impl Iterator<Item = &str> {
    value.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

fn write_field(block: &mut String, key: Key, lines: &[&str]) {
    block.extend(["  ", key.word(), ":"]);
    for line in lines {
        // On a line of its own, one that starts with `#` would be read as a comment.
        block.extend([if lines.len() == 1 || line.starts_with('#') { " " } else { "\n    " }, line]);
    }
    block.push('\n');
}

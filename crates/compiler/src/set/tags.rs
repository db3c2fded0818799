//! The tags of a set: those that `tag` blocks declare, and those that its cards and tokens have.

use rift_ir::Name;
use rift_syntax::{File, Kind, Role, limits, name_key};
use rustc_hash::FxHashMap;

use crate::text::Vocabulary;

/// The one spelling of each tag, which is the first that was met.
#[derive(Default)]
pub(super) struct Tags(FxHashMap<String, Name>);

impl Tags {
    /// Adds the tags of the `tag` blocks to the vocabulary.
    pub fn of_blocks(files: &[(Role, &File)], vocabulary: &mut Vocabulary) -> Self {
        let blocks = |kind| {
            let all = files.iter().flat_map(|(role, file)| file.definitions.iter().map(move |block| (*role, block)));
            all.filter(move |(_, block)| block.kind == kind)
        };
        // What a set calls its own tokens stays theirs, whichever tags a later set of Riot's brings.
        let own_tokens = blocks(Kind::Token).filter(|(role, _)| *role != Role::Prelude);
        let taken: Vec<_> = own_tokens.map(|(_, token)| name_key(token.name.text())).collect();
        let is_taken = |tag: &str| {
            let tag = name_key(tag);
            taken.iter().any(|token| *token == tag || tag.strip_suffix('s') == Some(token))
        };
        let mut tags = Self::default();
        for (role, block) in blocks(Kind::Tag) {
            let names = block.name.text().split(',').map(str::trim).take(limits::LIST_ITEMS);
            for name in names.filter(|name| !name.is_empty() && (role != Role::Prelude || !is_taken(name))) {
                tags.declare(name.into(), vocabulary);
            }
        }
        tags
    }

    pub fn declare(&mut self, tag: Name, vocabulary: &mut Vocabulary) -> Name {
        *self.0.entry(name_key(&tag)).or_insert_with(|| {
            vocabulary.add_tag(tag);
            tag
        })
    }
}

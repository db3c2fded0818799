//! What a set's keywords, actions and tokens are compiled from. While it stays the same, so do they.

use std::sync::Arc;

use rift_syntax::Definition;

use crate::text::Vocabulary;

#[derive(Debug)]
pub(super) struct Glossary {
    /// The names that are declared before any of them is compiled.
    pub declared: Vocabulary,
    pub blocks: Vec<Arc<Definition>>,
}

impl Glossary {
    pub fn is_same(&self, other: &Self) -> bool {
        fn words(block: &Definition) -> impl PartialEq {
            let fields: Vec<_> = block.fields.iter().map(|field| (field.key, field.value.text())).collect();
            (block.kind, block.name.text(), fields)
        }
        self.blocks.len() == other.blocks.len()
            && self.blocks.iter().zip(&other.blocks).all(|(own, other)| {
                let [own, other] = [own, other].map(|block| words(block));
                own == other
            })
            && self.declared.differences(&other.declared).is_empty()
    }
}

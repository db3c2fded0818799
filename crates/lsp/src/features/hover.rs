//! What a name, an ability or a pronoun means.

use gen_lsp_types::{Hover, MarkupContent, MarkupKind};
use rift_ide::language;

use super::View;
use crate::position::range_of;

pub fn describe(view: &View<'_>, offset: usize) -> Option<Hover> {
    let (value, words) = language::describe(&view.document(), offset)?;
    Some(Hover { contents: MarkupContent { kind: MarkupKind::Markdown, value }.into(), range: Some(range_of(&words)) })
}

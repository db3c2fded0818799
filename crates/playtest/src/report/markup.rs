//! HTML and SVG as a tree, in which text is only ever text.

use std::fmt::{self, Display};

use html_escape::{encode_double_quoted_attribute, encode_text};
use serde::Serialize;

/// It displays as HTML. In JSON it is a string, or an array of a tag, its attributes and its children.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Markup {
    Text(String),
    Element(&'static str, Vec<(&'static str, String)>, Vec<Markup>),
}

pub(super) fn element(
    tag: &'static str,
    attributes: &[(&'static str, &dyn Display)],
    children: impl IntoIterator<Item = Markup>,
) -> Markup {
    let attributes = attributes.iter().map(|(name, value)| (*name, value.to_string()));
    Markup::Element(tag, attributes.collect(), children.into_iter().collect())
}

pub(super) fn text(text: impl ToString) -> Markup {
    Markup::Text(text.to_string())
}

/// A picture of this size. One with no description is only an ornament.
pub(super) fn svg(class: &str, [width, height]: [u32; 2], description: Option<&str>, parts: Vec<Markup>) -> Markup {
    let view = format!("0 0 {width} {height}");
    let meaning = description.map_or(("aria-hidden", "true"), |words| ("aria-label", words));
    element("svg", &[("class", &class), ("viewBox", &view), ("role", &"img"), (meaning.0, &meaning.1)], parts)
}

pub(super) fn rectangle(class: &str, [x, y, width, height]: [f64; 4], tip: Option<String>) -> Markup {
    let [x, y, width, height] = [x, y, width, height].map(|it| format!("{it:.1}"));
    let tip = tip.map(|tip| element("title", &[], [text(tip)]));
    element("rect", &[("class", &class), ("x", &x), ("y", &y), ("width", &width), ("height", &height)], tip)
}

pub(super) fn path(class: &str, steps: String) -> Markup {
    element("path", &[("class", &class), ("d", &steps)], [])
}

pub(super) fn label(x: f64, y: f64, words: impl ToString) -> Markup {
    element("text", &[("x", &format!("{x:.1}")), ("y", &format!("{y:.1}"))], [text(words)])
}

impl Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(&encode_text(text)),
            Self::Element(tag, attributes, children) => {
                write!(f, "<{tag}")?;
                for (name, value) in attributes {
                    write!(f, " {name}=\"{}\"", encode_double_quoted_attribute(value))?;
                }
                f.write_str(">")?;
                children.iter().try_for_each(|child| child.fmt(f))?;
                write!(f, "</{tag}>")
            }
        }
    }
}

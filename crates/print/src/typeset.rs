//! Breaks marked-up text into lines, and draws them.

use rift_ir::Domain;

use crate::color::Color;
use crate::drawing::{Drawing, Flaw, Run};
use crate::font::{Font, Glyph};
use crate::markup::{Paragraph, Piece, Role, Voice};
use crate::shape::{Point, Rect, Shape};
use crate::symbol::Symbol;

// All of these are shares of the type size.
const LINE: f32 = 1.26;
const BETWEEN_PARAGRAPHS: f32 = 0.34;
const SPACE: f32 = 0.26;
const MODE_INDENT: f32 = 0.85;
const KEYWORD_SIZE: f32 = 0.76;
const KEYWORD_PADDING: f32 = 0.3;

/// Text that has been measured, and so can be tried at any size.
pub(crate) struct Passage(Vec<(Role, Vec<Word>)>);

type Word = Vec<Item>;

/// A piece at size 1.
enum Item {
    Letters(Run),
    /// Its capitals, and its name as it was written.
    Keyword(Run, String),
    Symbol(Symbol),
}

struct Line<'p> {
    role: Role,
    opens_paragraph: bool,
    /// From the top of the passage, at size 1.
    middle: f32,
    words: &'p [Word],
}

/// What a passage takes from the card that it stands on.
#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub size: f32,
    pub accent: Color,
    pub domains: &'a [Domain],
}

impl Passage {
    pub fn new(paragraphs: impl IntoIterator<Item = Paragraph>) -> Self {
        let word = |pieces: Vec<Piece>| pieces.into_iter().map(Item::new).collect();
        Self(paragraphs.into_iter().map(|p| (p.role, p.words.into_iter().map(word).collect())).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How high it is in a column of this width, which is without end if a word is wider than the column.
    pub fn height(&self, width: f32, size: f32) -> f32 {
        let lines = self.lines(width / size);
        if lines.iter().any(|line| line.width() > width / size) {
            return f32::INFINITY;
        }
        lines.last().map_or(0.0, |line| (line.middle + LINE / 2.0) * size)
    }

    /// Draws it half way up the area, as far as it fits.
    pub fn draw(&self, drawing: &mut Drawing, area: Rect, style: Style<'_>) {
        let top = area.top + (area.height() - self.height(area.width(), style.size)).max(0.0) / 2.0;
        for line in self.lines(area.width() / style.size) {
            let middle = top + line.middle * style.size;
            if middle + style.size / 2.0 > area.bottom || line.width() > area.width() / style.size {
                return drawing.note(Flaw::TooLong);
            }
            line.draw(drawing, (area.left, middle), style);
        }
    }

    fn lines(&self, width: f32) -> Vec<Line<'_>> {
        let (mut lines, mut top) = (Vec::new(), 0.0);
        for (role, words) in &self.0 {
            if !lines.is_empty() {
                top += if *role == Role::Mode { BETWEEN_PARAGRAPHS / 3.0 } else { BETWEEN_PARAGRAPHS };
            }
            let mut rest = words.as_slice();
            while !rest.is_empty() {
                let mut used = indent(*role) - SPACE;
                let fits = |word: &&Word| {
                    used += SPACE + width_of(word);
                    used < width
                };
                let (taken, after) = rest.split_at(rest.iter().take_while(fits).count().max(1));
                let opens_paragraph = rest.len() == words.len();
                lines.push(Line { role: *role, opens_paragraph, middle: top + LINE / 2.0, words: taken });
                (rest, top) = (after, top + LINE);
            }
        }
        lines
    }
}

impl Line<'_> {
    fn width(&self) -> f32 {
        indent(self.role) - SPACE + self.words.iter().map(|word| SPACE + width_of(word)).sum::<f32>()
    }

    fn draw(&self, drawing: &mut Drawing, (left, middle): Point, style: Style<'_>) {
        let size = style.size;
        if self.role == Role::Mode && self.opens_paragraph {
            drawing.fill(Shape::circle((left + 0.3 * size, middle + 0.06 * size), 0.15 * size), style.accent);
        }
        let mut x = left + indent(self.role) * size;
        // Neighbouring words become one run, spaces included, so that a reader's program finds whole phrases.
        let mut open: Option<Run> = None;
        for word in self.words {
            for item in word {
                match (item, &mut open) {
                    (Item::Letters(letters), Some(run)) if run.font == letters.font => {
                        run.glyphs.extend_from_slice(&letters.glyphs)
                    }
                    _ => {
                        open.take().into_iter().for_each(|run| drawing.write(run));
                        open = item.draw(drawing, (x, middle), style);
                    }
                }
                x += item.width() * size;
            }
            let run =
                open.get_or_insert_with(|| Run::new("", Font::Regular, size, Color::INK).starting_at((x, middle)));
            run.glyphs.extend(run.font.set(" ").into_iter().map(|space| Glyph { advance: SPACE, ..space }));
            x += SPACE * size;
        }
        open.into_iter().for_each(|run| drawing.write(run));
    }
}

impl Item {
    fn new(piece: Piece) -> Self {
        match piece {
            Piece::Letters(text, Voice::Rules) => Self::Letters(Run::new(&text, Font::Regular, 1.0, Color::INK)),
            Piece::Letters(text, Voice::Aside) => Self::Letters(Run::new(&text, Font::Italic, 1.0, Color::QUIET)),
            Piece::Keyword(name) => Self::Keyword(
                Run::new(&name.to_uppercase(), Font::Bold, KEYWORD_SIZE, Color::WHITE).tracked(0.03),
                name,
            ),
            Piece::Symbol(symbol) => Self::Symbol(symbol),
        }
    }

    fn width(&self) -> f32 {
        match self {
            Self::Letters(run) => run.width(),
            Self::Keyword(run, _) => run.width() + 2.0 * KEYWORD_PADDING + 0.06,
            Self::Symbol(symbol) => symbol.width(),
        }
    }

    /// Letters are placed but not drawn, since more may join them.
    fn draw(&self, drawing: &mut Drawing, (x, middle): Point, style: Style<'_>) -> Option<Run> {
        let size = style.size;
        let center = (x + self.width() * size / 2.0, middle);
        match self {
            Self::Letters(run) => return Some(Run { size, ..run.clone() }.starting_at((x, middle))),
            Self::Keyword(run, name) => {
                let plate = Rect::new(x, middle, x + self.width() * size, middle).inset(0.03 * size, -0.5 * size);
                drawing.fill(Shape::rounded(plate, 0.22 * size), style.accent);
                drawing.trace(&Run { size: run.size * size, ..run.clone() }.centered_on(center));
                drawing.caption(&format!("[{name}]"), center, self.width() * size, size);
            }
            Self::Symbol(symbol) => symbol.draw(drawing, center, 0.5 * size, style.domains),
        }
        None
    }
}

fn width_of(word: &Word) -> f32 {
    word.iter().map(Item::width).sum()
}

fn indent(role: Role) -> f32 {
    if role == Role::Mode { MODE_INDENT } else { 0.0 }
}

//! A card database of Cockatrice, in version 4, with its pictures where Cockatrice looks for them.

use quick_xml::escape::escape;
use rift_compiler::set::{Entry, Set, cost_symbols};
use rift_ir::CardType;
use rift_syntax::Kind;

use crate::names::{file_stem, without_signs};
use crate::selection::{rules_text, tokens_of};
use crate::{Export, File, Painter, Request, Selection};

/// Magic's sets, which Cockatrice loads too, have codes of three or four characters. A longer one is ours alone.
const CODE_PREFIX: &str = "RIFT";
const CODE_CHARACTERS: usize = 16;

/// One entry of the database.
struct Printing<'s> {
    face: &'s Entry,
    /// The card or token that it is a face of.
    whole: &'s Entry,
    number: String,
}

pub(crate) fn export(request: &Request<'_>, selection: &Selection<'_>, painter: &mut Painter<'_>) -> Export {
    let letters = request.name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase);
    let code: String = CODE_PREFIX.chars().chain(letters.take(CODE_CHARACTERS)).collect();
    let cards = (1..).zip(&selection.cards).map(|(number, card)| (*card, format!("{number:03}")));
    let tokens = (1..).zip(&selection.tokens).map(|(number, token)| (*token, format!("T{number:02}")));
    let printings = cards.chain(tokens).flat_map(|(whole, number)| {
        let back = whole.back().map(|face| Printing { face, whole, number: format!("{number}b") });
        std::iter::once(Printing { face: whole, whole, number }).chain(back)
    });

    let (mut entries, mut pictures) = (String::new(), Vec::new());
    for printing in printings {
        entries += &printing.entry(&code, request.set);
        let name = without_signs(&printing.face.name());
        let path = format!("pics/CUSTOM/{code}/{name}_{code}_{}.png", printing.number);
        pictures.extend(painter.draw(printing.face, &[]).map(|drawing| File::png(path, drawing)));
    }
    let set = [element("name", &code), element("longname", request.name), element("settype", "Custom")].concat();
    let database = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cockatrice_carddatabase version=\"4\">\n  \
         <sets>\n    <set>{set}</set>\n  </sets>\n  <cards>\n{entries}  </cards>\n</cockatrice_carddatabase>\n"
    );
    let main = File::new(format!("customsets/{}.xml", file_stem(request.name)), database);
    Export { main: Some(main), pictures, ..Export::default() }
}

impl Printing<'_> {
    /// Its elements are in the order of Cockatrice's schema.
    fn entry(&self, code: &str, set: &Set) -> String {
        let header = self.face.header();
        let mut lines = vec![
            element("name", &self.face.name()),
            element("text", &rules_text(self.face)),
            format!("<prop>{}</prop>", self.properties()),
            format!("<set num=\"{}\">{code}</set>", self.number),
        ];
        lines.extend(tokens_of(self.face, set).iter().map(|token| element("related", token)));
        let other_face = if self.is_back() { Some(self.whole) } else { self.whole.back() };
        lines.extend(other_face.map(|it| format!("<related attach=\"transform\">{}</related>", text(&it.name()))));
        lines.extend(self.is_token().then(|| element("token", "1")));
        let rows = [(CardType::Spell, "3"), (CardType::Unit, "2"), (CardType::Rune, "0")];
        lines.push(element("tablerow", rows.iter().find(|(kind, _)| header.is(*kind)).map_or("1", |(_, row)| row)));
        lines.extend(header.is(CardType::Battlefield).then(|| element("landscapeOrientation", "1")));
        format!("    <card>\n      {}\n    </card>\n", lines.join("\n      "))
    }

    fn properties(&self) -> String {
        let header = self.face.header();
        let mut kind = format!("{}{}", if self.is_token() { "Token " } else { "" }, header.type_line());
        if !header.tags.is_empty() {
            kind = format!("{kind} - {}", header.tags.iter().map(|tag| tag.as_str()).collect::<Vec<_>>().join(", "));
        }
        let side = self.whole.back().map(|_| if self.is_back() { "back" } else { "front" });
        let properties = [
            ("type", Some(kind)),
            ("maintype", header.types.first().map(|kind| kind.word().to_owned())),
            ("manacost", header.cost.as_ref().map(|cost| cost_symbols(cost).replace(['[', ']'], ""))),
            ("cmc", header.cost.as_ref().map(|cost| cost.energy.to_string())),
            ("domain", Some(header.domains.iter().map(|domain| domain.word()).collect::<Vec<_>>().join(", "))),
            ("pt", header.might.map(|might| might.to_string())),
            ("bonus", header.bonus.map(|bonus| format!("{bonus:+}"))),
            ("layout", side.map(|_| "transform".to_owned())),
            ("side", side.map(str::to_owned)),
        ];
        let filled = |(name, value): (_, Option<String>)| Some(element(name, &value.filter(|it| !it.is_empty())?));
        properties.into_iter().filter_map(filled).collect()
    }

    fn is_back(&self) -> bool {
        self.face.front().is_some()
    }

    fn is_token(&self) -> bool {
        self.whole.definition().kind == Kind::Token
    }
}

fn element(name: &str, contents: &str) -> String {
    format!("<{name}>{}</{name}>", text(contents))
}

/// XML cannot hold most control characters, even escaped.
fn text(contents: &str) -> String {
    let is_allowed = |c: &char| matches!(c, '\n' | '\t') || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'));
    escape(contents.chars().filter(is_allowed).collect::<String>()).into_owned()
}

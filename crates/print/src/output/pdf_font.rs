//! Embeds the glyphs that a PDF uses, with the characters that they stand for so that its text can be searched.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, Str};
use subsetter::GlyphRemapper;

use crate::PrintError;
use crate::font::{CAP_HEIGHT, Font, Glyph};

const IDENTITY: SystemInfo<'_> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Subset {
    pub id: Ref,
    font: Font,
    glyphs: GlyphRemapper,
    characters: BTreeMap<u16, char>,
}

impl Subset {
    pub fn new(font: Font, id: Ref) -> Self {
        Self { id, font, glyphs: GlyphRemapper::new(), characters: BTreeMap::new() }
    }

    pub fn name(&self) -> Name<'static> {
        Name(self.font.name().as_bytes())
    }

    /// The number by which a page shows this glyph.
    pub fn code(&mut self, glyph: Glyph) -> u16 {
        let code = self.glyphs.remap(glyph.id);
        self.characters.insert(code, if glyph.id == 0 { char::REPLACEMENT_CHARACTER } else { glyph.character });
        code
    }

    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<(), PrintError> {
        let [descendant, descriptor, file, unicode] = [(); 4].map(|()| next.bump());
        // Six capitals and a plus sign mark a font as a subset.
        let tagged = format!("RIFTED+{}", self.font.name());
        let name = Name(tagged.as_bytes());
        let mut root = pdf.type0_font(self.id);
        root.base_font(name).encoding_predefined(Name(b"Identity-H")).descendant_font(descendant).to_unicode(unicode);
        root.finish();

        let mut font = pdf.cid_font(descendant);
        font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        font.cid_to_gid_map_predefined(Name(b"Identity"));
        font.widths().consecutive(0, self.glyphs.remapped_gids().map(|glyph| self.font.width_of(glyph) * 1000.0));
        font.finish();

        let (face, length) = (self.font.face(), |units: i16| self.font.share(units) * 1000.0);
        let extent = face.global_bounding_box();
        let [left, bottom, right, top] = [extent.x_min, extent.y_min, extent.x_max, extent.y_max].map(length);
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(pdf_writer::Rect::new(left, bottom, right, top))
            .italic_angle(face.italic_angle())
            .ascent(length(face.ascender()))
            .descent(length(face.descender()))
            .cap_height(CAP_HEIGHT * 1000.0)
            .stem_v(90.0)
            .font_file2(file);

        let program = subsetter::subset(self.font.bytes(), 0, &self.glyphs);
        let program = program.map_err(|error| PrintError::Font(error.to_string()))?;
        pdf.stream(file, &compressed(&program)).filter(Filter::FlateDecode);

        let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(code, character)| characters.pair(*code, *character));
        pdf.cmap(unicode, &characters.finish());
        Ok(())
    }
}

pub(super) fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

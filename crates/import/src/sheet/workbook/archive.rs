//! The zipped XML that XLSX and ODS files are made of.

use std::io::{self, Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rift_syntax::limits;

use super::unreadable;
use crate::ReadError;

pub(super) struct Archive<'a>(zip::ZipArchive<Cursor<&'a [u8]>>);

/// A step through an XML document.
pub(super) enum Xml<'a> {
    Open(&'a BytesStart<'a>),
    /// With the element's name, which has no prefix.
    Close(&'a str),
    Text(&'a str),
}

impl<'a> Archive<'a> {
    /// The sizes that an archive declares may be false, so each part is really unpacked, to hold it to the limit.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut left = limits::UNPACKED_BYTES as u64;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(unreadable)?;
            if part.size() > left {
                return Err(ReadError::UnpacksTooLarge);
            }
            let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
            left = left.checked_sub(size).ok_or(ReadError::UnpacksTooLarge)?;
        }
        Ok(Self(archive))
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.index_for_name(part).is_some()
    }

    pub fn xml_parts(&self) -> Vec<String> {
        self.0.file_names().flatten().filter(|name| name.ends_with(".xml")).map(|name| name.into_owned()).collect()
    }

    pub fn text(&mut self, part: &str) -> Result<String, ReadError> {
        let mut bytes = Vec::new();
        self.0.by_name(part).map_err(unreadable)?.read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

pub(super) fn walk(xml: &str, mut visit: impl FnMut(Xml<'_>) -> Result<(), ReadError>) -> Result<(), ReadError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(element) => visit(Xml::Open(&element))?,
            Event::End(element) => visit(Xml::Close(element.local_name().into_inner()))?,
            Event::Text(text) => visit(Xml::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Xml::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.xml10_content());
                visit(Xml::Text(&quick_xml::escape::unescape(&entity).map_err(unreadable)?))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

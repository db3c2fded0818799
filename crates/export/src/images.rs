//! A folder with a picture of each card.

use crate::names::Stems;
use crate::{Export, File, Painter, Selection};

pub(crate) fn export(selection: &Selection<'_>, painter: &mut Painter<'_>) -> Export {
    let drawings = selection.faces().filter_map(|face| Some((face.name(), painter.draw(face, &[])?)));
    let mut stems = Stems::default();
    let pictures = drawings.map(|(name, drawing)| File::png(format!("{}.png", stems.take(&name)), drawing));
    Export { pictures: pictures.collect(), ..Export::default() }
}

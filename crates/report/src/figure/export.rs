use std::collections::HashMap;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use resvg::{tiny_skia, usvg};

use super::{Figure, FigureError, MAKER, font};

const MILLIMETRES_PER_INCH: f64 = 25.4;
const DOTS_PER_INCH: f64 = 300.0;
const POINTS_PER_INCH: f64 = 72.0;
/// This many rows of pixels take 500 MB.
const MOST_ROWS: u32 = 65_535;

fn parse(svg: &str) -> Result<usvg::Tree, FigureError> {
    let mut options = usvg::Options::default();
    font::FILES.into_iter().for_each(|file| options.fontdb_mut().load_font_data(file.to_vec()));
    // The machine's fonts are only for scripts that ours lacks, so that other figures are the same everywhere.
    if !font::covers(svg) {
        options.fontdb_mut().load_system_fonts();
    }
    usvg::Tree::from_str(svg, &options).map_err(FigureError::drawing)
}

pub(super) fn png(figure: &Figure) -> Result<Vec<u8>, FigureError> {
    let tree = parse(&figure.svg)?;
    let [width, height] =
        figure.millimetres.map(|length| (length * DOTS_PER_INCH / MILLIMETRES_PER_INCH).round() as u32);
    let pixels = (height <= MOST_ROWS).then(|| tiny_skia::Pixmap::new(width, height));
    let mut pixels = pixels.flatten().ok_or_else(FigureError::too_large)?;
    pixels.fill(tiny_skia::Color::WHITE);
    let scale = width as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    encode(&pixels).map_err(FigureError::encoding)
}

fn encode(pixels: &tiny_skia::Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    // With its resolution stated, a word processor gives the picture its true width.
    let per_metre = (DOTS_PER_INCH / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    encoder.set_filter(png::FilterType::Up);
    encoder.add_text_chunk("Software".into(), MAKER.into())?;
    let mut writer = encoder.write_header()?;
    // The background is white, so no pixel needs its opacity.
    let colours: Vec<[u8; 3]> =
        pixels.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    writer.write_image_data(colours.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

pub(super) fn pdf(figures: &[Figure]) -> Result<Vec<u8>, FigureError> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree, info) = (next.bump(), next.bump(), next.bump());
    let pages: Vec<Ref> = figures.iter().map(|_| next.bump()).collect();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(pages.iter().copied()).count(pages.len() as i32);
    let title = figures.first().map_or("", |figure| &figure.title);
    pdf.document_info(info).title(TextStr(title)).producer(TextStr(MAKER));
    for (figure, &page) in figures.iter().zip(&pages) {
        // Writing the tree out turns its text into outlines.
        let outlines = parse(&parse(&figure.svg)?.to_string(&usvg::WriteOptions::default()))?;
        let (chunk, drawing) =
            svg2pdf::to_chunk(&outlines, Default::default()).map_err(FigureError::encoding)?;
        let mut ids = HashMap::new();
        let mut renumber = |old| *ids.entry(old).or_insert_with(|| next.bump());
        let drawing = renumber(drawing);
        pdf.extend(&chunk.renumber(renumber));

        let [width, height] =
            figure.millimetres.map(|length| (length * POINTS_PER_INCH / MILLIMETRES_PER_INCH) as f32);
        let (name, stream) = (Name(b"Figure"), next.bump());
        let mut content = Content::new();
        content.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(name);
        pdf.stream(stream, &content.finish());
        let mut page = pdf.page(page);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        page.resources().x_objects().pair(name, drawing);
        page.finish();
    }
    Ok(pdf.finish())
}

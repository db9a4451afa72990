//! Text in rectangles of a grey image, by Vision.
use crate::capture::cut;
use crate::error::Result;
use crate::geometry::Rect;
use crate::progress::Progress;
use crate::protocol::{ErrorCode, Layout};
use crate::system::{Bitmap, Observation, System};
use serde::Serialize;
use std::ops::Range;

/// Vision rejects an image of two pixels or fewer on a side.
const SMALLEST_SIDE: f64 = 3.0;
/// Vision's default is 1/32 of the image, which skips interface text in any tall one.
const SMALLEST_TEXT_PIXELS: f64 = 6.0;

#[derive(Debug, PartialEq, Serialize)]
pub struct Word {
    text: String,
    confidence: f64,
    bounds: Rect,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Line {
    #[serde(flatten)]
    whole: Word,
    words: Vec<Word>,
}

/// Each word with its place in UTF-16 units, which is how `NSString` counts.
pub fn words(text: &str) -> Vec<(&str, Range<usize>)> {
    let mut start = 0;
    let pieces = text.split_inclusive(char::is_whitespace).map(|piece| {
        let word = piece.trim_end();
        let range = start..start + word.encode_utf16().count();
        start += piece.encode_utf16().count();
        (word, range)
    });
    pieces.filter(|(word, _)| !word.is_empty()).collect()
}

fn in_image(unit: Rect, crop: Rect) -> Rect {
    let (x, y) = (crop.x + unit.x * crop.width, crop.y + (1.0 - unit.bottom()) * crop.height);
    Rect::new(x.round(), y.round(), (unit.width * crop.width).round(), (unit.height * crop.height).round())
}

fn line_of(seen: &Observation, crop: Rect) -> Line {
    let word = |text: &str, unit| Word { text: text.into(), confidence: seen.confidence, bounds: in_image(unit, crop) };
    let boxes = words(&seen.text).into_iter().zip(&seen.words);
    Line {
        whole: word(&seen.text, seen.bounds),
        words: boxes.map(|((text, _), unit)| word(text, unit.unwrap_or(seen.bounds))).collect(),
    }
}

/// Vision splits a line at wide gaps, and the caller has said that it is one.
fn joined(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort_by(|a, b| a.whole.bounds.x.total_cmp(&b.whole.bounds.x));
    Vec::from_iter(lines.into_iter().reduce(|mut line, next| {
        line.whole.text = format!("{} {}", line.whole.text, next.whole.text);
        line.whole.confidence = line.whole.confidence.min(next.whole.confidence);
        line.whole.bounds = line.whole.bounds.union(next.whole.bounds);
        line.words.extend(next.words);
        line
    }))
}

/// Vision knows `en-US` and `zh-Hant`, and callers say `en`, `en-GB` or `zh-TW`.
fn closest<'a>(supported: &'a [String], wanted: &str) -> Option<&'a String> {
    let wanted = if matches!(wanted, "zh-TW" | "zh-HK" | "zh-MO") { "zh-Hant" } else { wanted };
    let language = |tag: &str| tag.split('-').next().map(str::to_lowercase);
    let exact = supported.iter().find(|tag| wanted.to_lowercase().starts_with(&tag.to_lowercase()));
    exact.or_else(|| supported.iter().find(|tag| language(tag) == language(wanted)))
}

pub fn recognize(
    system: &dyn System,
    image: &Bitmap,
    rects: &[Rect],
    layout: Layout,
    wanted: &[String],
    progress: &Progress,
) -> Result<Vec<Vec<Line>>> {
    let Bitmap { width, height, bytes } = image;
    if width.checked_mul(*height) != Some(bytes.len()) {
        let message = format!("{} bytes are not a grey image of {width} by {height}.", bytes.len());
        return Err(ErrorCode::BadRequest.because(message));
    }
    let supported = system.ocr_languages()?;
    let languages: Vec<String> = wanted.iter().filter_map(|tag| closest(&supported, tag)).cloned().collect();
    let whole = Rect::new(0.0, 0.0, *width as f64, *height as f64);
    let read = |rect: &Rect| {
        progress.check()?;
        let outside = || ErrorCode::BadRequest.because("A rectangle to read lies outside the image.");
        if rect.width.min(rect.height) < SMALLEST_SIDE {
            return Ok(Vec::new());
        }
        let crop = rect.intersection(whole).filter(|crop| crop.matches(*rect)).ok_or_else(outside)?;
        let min_text_height = (SMALLEST_TEXT_PIXELS / crop.height).min(1.0 / 32.0);
        let seen = system.recognize(&cut(image, 1, crop), &languages, min_text_height)?;
        let lines = seen.iter().map(|line| line_of(line, crop)).collect();
        Ok(if layout == Layout::Line { joined(lines) } else { lines })
    };
    rects.iter().map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_placed_in_utf16_units() {
        assert_eq!(words("😀é  Save as"), [("😀é", 0..3), ("Save", 5..9), ("as", 10..12)]);
    }

    #[test]
    fn a_box_from_the_lower_left_lands_in_the_image_that_was_sent() {
        let crop = Rect::new(100.0, 50.0, 200.0, 100.0);
        assert_eq!(in_image(Rect::new(0.25, 0.8, 0.5, 0.1), crop), Rect::new(150.0, 60.0, 100.0, 10.0));
    }

    #[test]
    fn the_pieces_of_one_line_are_joined_from_left_to_right() {
        let piece = |text: &str, x, confidence| {
            let bounds = Rect::new(x, 0.0, 0.2, 1.0);
            let seen = Observation { text: text.into(), confidence, bounds, words: vec![None] };
            line_of(&seen, Rect::new(0.0, 0.0, 100.0, 10.0))
        };
        let lines = joined(vec![piece("⌘S", 0.8, 0.5), piece("Save", 0.0, 1.0)]);
        let whole = Word { text: "Save ⌘S".into(), confidence: 0.5, bounds: Rect::new(0.0, 0.0, 100.0, 10.0) };
        assert_eq!((lines.len(), &lines[0].whole, lines[0].words.len()), (1, &whole, 2));
    }

    #[test]
    fn a_language_is_matched_to_the_nearest_that_vision_has() {
        let supported = ["en-US", "zh-Hans", "zh-Hant"].map(String::from);
        let found = ["en-GB", "zh", "zh-TW", "fi"].map(|tag| closest(&supported, tag).map(String::as_str));
        assert_eq!(found, [Some("en-US"), Some("zh-Hans"), Some("zh-Hant"), None]);
    }
}

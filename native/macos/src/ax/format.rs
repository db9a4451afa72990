//! How selected text is formatted, in the protocol's words.
use super::attributes::Attributes;
use crate::system::{Element, System, Value};

/// A selection with more changes of style than this is not said to have any one.
const MOST_RUNS: usize = 16;
/// In UTF-16 units. The app builds a styled copy of all that is asked for, at every read.
const LONGEST: i64 = 20_000;
const ALIGNMENT: &str = "AXATextAlignmentValue";
const KEYS: &[&str] = &[
    "AXFontName",
    "AXFontFamily",
    "AXFontSize",
    "AXFontBold",
    "AXFontItalic",
    "AXUnderline",
    "AXStrikethrough",
    ALIGNMENT,
];

/// `None` where the alignment is not known, since the host takes a word that is missing for a no. AppKit's numbers
/// for centre and right are swapped between Intel and Apple silicon, and an app gives those of the code that it runs.
fn words(run: &Attributes, intel: Option<bool>) -> Option<Vec<String>> {
    let alignment = match (run.number(ALIGNMENT)? as i64, intel) {
        (0 | 4, _) => "",
        (1, Some(false)) | (2, Some(true)) => "centred",
        (2, Some(false)) | (1, Some(true)) => "right-aligned",
        (3, _) => "justified",
        _ => return None,
    };
    let face = run.text("AXFontName").rsplit_once('-').map_or("", |(_, face)| face).to_lowercase();
    let face_is = |names: &[&str]| names.iter().any(|name| face.contains(name));
    let styles = [
        (
            "bold",
            run.is("AXFontBold")
                || face_is(&["bold", "heavy", "black"])
                || run.text("AXFontName").ends_with("Emphasized"),
        ),
        ("italic", run.is("AXFontItalic") || face_is(&["italic", "oblique"])),
        ("underlined", run.is("AXUnderline")),
        ("struck through", run.is("AXStrikethrough")),
        (alignment, !alignment.is_empty()),
    ];
    let mut words: Vec<String> = styles.iter().filter(|(_, holds)| *holds).map(|(word, _)| word.to_string()).collect();
    words.extend(run.number("AXFontSize").map(|size| format!("{size} pt")));
    words.extend(Some(run.text("AXFontFamily").to_string()).filter(|family| !family.is_empty()));
    Some(words)
}

/// What is true of all of the range, and with `partly` before it, of only some. Empty where that is not known.
pub fn format_of(system: &dyn System, element: &Element, range: &Value) -> Vec<String> {
    if !matches!(range, Value::Range { length: 1..=LONGEST, .. }) {
        return Vec::new();
    }
    let styles = system.styles(element, range, KEYS).unwrap_or_default();
    let intel = system.runs_as_intel(element);
    let read = |values: Vec<Value>| words(&Attributes(KEYS.iter().copied().zip(values).collect()), intel);
    let runs: Option<Vec<_>> = styles.into_iter().map(read).collect();
    let runs = runs.filter(|runs| runs.len() <= MOST_RUNS).unwrap_or_default();
    let mut format = Vec::new();
    for word in runs.iter().flatten() {
        let told = if runs.iter().all(|run| run.contains(word)) { word.clone() } else { format!("partly {word}") };
        if !format.contains(&told) {
            format.push(told);
        }
    }
    format
}

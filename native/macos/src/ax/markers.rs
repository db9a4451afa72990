//! Selected text in a page, outside its fields. Web engines tell and take it only as text markers.
use super::attributes::Attributes;
use super::describe::is_field;
use crate::error::{AxResult, Result, unless_refused};
use crate::progress::Progress;
use crate::protocol::TextRange;
use crate::system::{Element, System, Value};

const SELECTED: &str = "AXSelectedTextMarkerRange";

pub struct Markers<'a> {
    pub system: &'a dyn System,
    pub page: &'a Element,
}

/// A run of a page's own text.
pub struct Run {
    pub page: Element,
    pub element: Element,
    pub text: String,
}

fn units(text: &str) -> i64 {
    text.encode_utf16().count() as i64
}

impl Markers<'_> {
    /// What could not be had is `Missing`, and so is all that is asked about it.
    fn ask(&self, name: &str, parameter: &Value) -> AxResult<Value> {
        if *parameter == Value::Missing {
            return Ok(Value::Missing);
        }
        Ok(unless_refused(self.system.parameterized(self.page, name, parameter))?.unwrap_or_default())
    }

    fn between(&self, ends: [Value; 2]) -> AxResult<Value> {
        let ends = if ends.contains(&Value::Missing) { Value::Missing } else { Value::List(ends.into()) };
        self.ask("AXTextMarkerRangeForUnorderedTextMarkers", &ends)
    }

    fn text(&self, range: &Value) -> AxResult<Option<String>> {
        Ok(if let Value::Text(text) = self.ask("AXStringForTextMarkerRange", range)? { Some(text) } else { None })
    }

    fn start_of(&self, range: &Value) -> Value {
        let [start, _] = self.system.ends_of(range);
        start
    }

    fn start_of_run(&self, run: &Run) -> AxResult<Value> {
        Ok(self.start_of(&self.ask("AXTextMarkerRangeForUIElement", &Value::Element(run.element.clone()))?))
    }

    /// In the page's order, since Chromium starts a selection where its drag began.
    fn selected(&self) -> AxResult<Value> {
        let of = Attributes::read(self.system, self.page, &[SELECTED])?;
        self.between(self.system.ends_of(of.get(SELECTED)))
    }

    /// The selected text, and the element in which it starts. A field tells its own, and may hold a secret.
    pub fn selection(&self) -> AxResult<Option<(String, Element)>> {
        let range = self.selected()?;
        let Value::Element(start) = self.ask("AXUIElementForTextMarker", &self.start_of(&range))? else {
            return Ok(None);
        };
        let of = Attributes::read(self.system, &start, &["AXRole", "AXEditableAncestor"])?;
        if is_field(of.role()) || of.element("AXEditableAncestor").is_some() {
            return Ok(None);
        }
        Ok(self.text(&range)?.filter(|text| !text.trim().is_empty()).map(|text| (text, start)))
    }

    /// Where the selection lies in a run. None when it is not inside that.
    pub fn range_in(&self, run: &Run) -> AxResult<Option<TextRange>> {
        let range = self.selected()?;
        let lead = self.between([self.start_of_run(run)?, self.start_of(&range)])?;
        let (Some(before), Some(selected)) = (self.text(&lead)?, self.text(&range)?) else { return Ok(None) };
        let start = units(&before);
        Ok(run.text.starts_with(&(before + &selected)).then(|| TextRange { start, end: start + units(&selected) }))
    }

    /// A marker moves by a character, which can be several units, so the way is measured at each step.
    pub fn select(&self, run: &Run, wanted: TextRange, progress: &Progress) -> Result<bool> {
        let origin = self.start_of_run(run)?;
        let (mut marker, mut at) = (origin.clone(), 0);
        let mut ends = [Value::Missing, Value::Missing];
        for (end, place) in ends.iter_mut().zip([wanted.start, wanted.end]) {
            while at < place {
                progress.check()?;
                marker = self.ask("AXNextTextMarkerForTextMarker", &marker)?;
                match self.text(&self.between([origin.clone(), marker.clone()])?)? {
                    Some(passed) if units(&passed) > at => at = units(&passed),
                    _ => return Ok(false),
                }
            }
            *end = marker.clone();
        }
        let range = self.between(ends)?;
        progress.check()?;
        Ok(range != Value::Missing && unless_refused(self.system.set(self.page, SELECTED, &range))?.is_some())
    }
}

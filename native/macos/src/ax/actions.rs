//! Acting on elements. Each answers whether the element took it, and none is ever tried twice.
use super::Accessibility;
use super::attributes::Attributes;
use super::markers::Markers;
use crate::error::{AxError, Result, unless_refused};
use crate::progress::Progress;
use crate::protocol::{NewValue, TextRange};
use crate::system::{Element, Value};
use std::time::Duration;

const ACTION_UNSUPPORTED: i32 = -25206;
/// An app may apply a value after it has answered, so it is read back a few times before it counts as ignored.
const READ_BACKS: usize = 10;
const READ_BACK_PAUSE: Duration = Duration::from_millis(30);

impl Accessibility {
    /// Reading first also shows that the app is awake: a message to a frozen one would land long after its deadline.
    fn write(&self, element: &Element, name: &str, value: &Value, progress: &Progress) -> Result<bool> {
        if unless_refused(self.system.settable(element, name))? != Some(true) {
            return Ok(false);
        }
        progress.check()?;
        Ok(unless_refused(self.system.set(element, name, value))?.is_some())
    }

    fn act(&self, element: &Element, action: &str, progress: &Progress) -> Result<bool> {
        if !unless_refused(self.system.actions(element))?.is_some_and(|actions| actions.iter().any(|one| one == action))
        {
            return Ok(false);
        }
        progress.check()?;
        match self.system.perform(element, action) {
            Err(error) if error.status == ACTION_UNSUPPORTED => Ok(false),
            Err(error) if error.status == AxError::API_DISABLED => Err(error.into()),
            // An action that opens a menu times out, one that closes its window finds itself gone, and Finder's
            // AXOpen fails although it works. Were any called refused, the caller would do it again by a click.
            _ => Ok(true),
        }
    }

    pub fn perform(&self, handle: &str, action: &str, progress: &Progress) -> Result<bool> {
        self.act(&self.element(handle)?, action, progress)
    }

    /// Catalyst apps can report success and change nothing. A web engine even reads back a value that its page never saw.
    pub fn set_value(&self, handle: &str, value: NewValue, progress: &Progress) -> Result<bool> {
        let element = self.not_secure(handle)?;
        if self.page_of(&element)?.is_some() {
            return Ok(false);
        }
        let wanted = match value {
            NewValue::Text(text) => Value::Text(text),
            NewValue::Number(number) => Value::Number(number),
        };
        let current = || Attributes::read(&*self.system, &element, &["AXValue"]).map(|of| of.get("AXValue").clone());
        let before = current()?;
        if !self.write(&element, "AXValue", &wanted, progress)? {
            return Ok(false);
        }
        for _ in 0..READ_BACKS {
            if !current().is_ok_and(|now| now == before && now != wanted) {
                return Ok(true);
            }
            progress.pause(READ_BACK_PAUSE)?;
        }
        Ok(false)
    }

    pub fn focus(&self, handle: &str, progress: &Progress) -> Result<bool> {
        self.write(&self.element(handle)?, "AXFocused", &Value::Bool(true), progress)
    }

    /// The container's selection is set where it can be, since `AXSelected` adds in some views and replaces in others.
    pub fn select(&self, handle: &str, add: bool, progress: &Progress) -> Result<bool> {
        let read = |element: &Element| Attributes::read(&*self.system, element, &["AXRole", "AXParent"]);
        let mut element = self.element(handle)?;
        let mut of = read(&element)?;
        if let Some(row) = of.element("AXParent").filter(|_| of.role() == "AXCell") {
            (of, element) = (read(&row)?, row);
        }
        if let Some(container) = of.element("AXParent") {
            let name = if of.role() == "AXRow" { "AXSelectedRows" } else { "AXSelectedChildren" };
            let mut selection = Vec::new();
            if add {
                selection = Attributes::read(&*self.system, &container, &[name])?.elements(name);
                selection.retain(|selected| *selected != element);
            }
            selection.push(element.clone());
            if self.write(
                &container,
                name,
                &Value::List(selection.into_iter().map(Value::Element).collect()),
                progress,
            )? {
                return Ok(true);
            }
        }
        self.write(&element, "AXSelected", &Value::Bool(true), progress)
    }

    pub fn select_text(&self, handle: &str, start: i64, end: i64, progress: &Progress) -> Result<bool> {
        let element = self.not_secure(handle)?;
        if let Some(run) = self.run_of_page(&element)? {
            let range = text_range(&run.text, start, end);
            return Markers { system: &*self.system, page: &run.page }.select(&run, range, progress);
        }
        let of = Attributes::read(&*self.system, &element, &["AXValue"])?;
        let TextRange { start, end } = text_range(of.text("AXValue"), start, end);
        self.write(&element, "AXSelectedTextRange", &Value::Range { location: start, length: end - start }, progress)
    }

    pub fn reveal(&self, handle: &str, progress: &Progress) -> Result<bool> {
        self.act(&self.element(handle)?, "AXScrollToVisible", progress)
    }
}

/// In UTF-16 units, with -1 for the end.
fn text_range(text: &str, start: i64, end: i64) -> TextRange {
    let length = text.encode_utf16().count() as i64;
    let units = |offset: i64| if offset < 0 { length } else { offset.min(length) };
    let (start, end) = (units(start), units(end));
    TextRange { start: start.min(end), end: start.max(end) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_stays_inside_its_text() {
        assert_eq!(text_range("😀 cat", 3, -1), TextRange { start: 3, end: 6 });
        assert_eq!(text_range("cat", -1, -1), TextRange { start: 3, end: 3 });
        assert_eq!(text_range("cat", 99, 1), TextRange { start: 1, end: 3 });
    }
}

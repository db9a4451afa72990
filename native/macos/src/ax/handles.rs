use crate::system::Element;
use std::collections::{BTreeMap, HashMap};

/// Ten times the largest tree that is read. Past it the oldest handles go, so that a caller's leak stays bounded.
const MAX_HANDLES: usize = 200_000;

struct Entry {
    element: Element,
    /// As the last read found it. `AXParent` can name an element that no list of children leads through.
    parent: Option<Option<Element>>,
}

/// Elements by the names that the host knows them by. Names hold the helper's pid, so a restart voids them all.
#[derive(Default)]
pub struct Handles {
    numbers: HashMap<Element, u64>,
    entries: BTreeMap<u64, Entry>,
    last: u64,
}

fn name(number: u64) -> String {
    format!("{}:{number}", std::process::id())
}

fn number_in(handle: &str) -> Option<u64> {
    handle.split_once(':')?.1.parse().ok().filter(|number| name(*number) == handle)
}

impl Handles {
    pub fn name(&mut self, element: &Element) -> String {
        self.known(element).unwrap_or_else(|| {
            if self.entries.len() >= MAX_HANDLES
                && let Some((_, oldest)) = self.entries.pop_first()
            {
                self.numbers.remove(&oldest.element);
            }
            self.last += 1;
            self.numbers.insert(element.clone(), self.last);
            self.entries.insert(self.last, Entry { element: element.clone(), parent: None });
            name(self.last)
        })
    }

    pub fn place(&mut self, element: &Element, parent: Option<Element>) -> String {
        let handle = self.name(element);
        if let Some(entry) = self.entries.get_mut(&self.numbers[element]) {
            entry.parent = Some(parent);
        }
        handle
    }

    pub fn known(&self, element: &Element) -> Option<String> {
        self.numbers.get(element).copied().map(name)
    }

    /// `Some(None)` for a root, and `None` for an element that no read has placed.
    pub fn parent(&self, element: &Element) -> Option<Option<Element>> {
        self.entries.get(self.numbers.get(element)?)?.parent.clone()
    }

    pub fn element(&self, handle: &str) -> Option<Element> {
        Some(self.entries.get(&number_in(handle)?)?.element.clone())
    }

    pub fn release(&mut self, handle: &str) {
        if let Some(entry) = number_in(handle).and_then(|number| self.entries.remove(&number)) {
            self.numbers.remove(&entry.element);
        }
    }
}

#[cfg(all(test, feature = "fixture"))]
mod tests {
    use super::*;

    #[test]
    fn an_element_keeps_its_handle_until_released_and_a_handle_is_never_reused() {
        let (mut handles, element) = (Handles::default(), Element { element: 7 });
        let first = handles.name(&element);
        assert_eq!(handles.name(&element), first);
        handles.release(&first);
        assert_ne!(handles.name(&element), first);
        assert_eq!(handles.element(&first), None);
    }

    #[test]
    fn a_handle_from_another_helper_names_nothing() {
        let mut handles = Handles::default();
        handles.name(&Element { element: 7 });
        assert_eq!(handles.element("0:1"), None);
    }
}

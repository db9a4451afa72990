//! Lists with more rows than one message should carry. Asking for a row makes the app build it.
use super::attributes::Attributes;
use super::describe::is_field;
use crate::error::{AxError, AxResult, unless_refused};
use crate::system::{Element, System};
use std::collections::BTreeMap;

/// Few enough for an app to build within the time that one message has.
pub const ROWS_AT_ONCE: usize = 200;
/// The first rows show what the list is of.
const FIRST_ROWS: usize = 20;
/// A word that more rows hold singles none of them out.
const MOST_FOUND: usize = 1000;
/// How far inside a row its text is looked for.
const DEPTH: usize = 6;

pub struct LongList<'a> {
    pub system: &'a dyn System,
    pub element: &'a Element,
    /// The attribute that holds its rows.
    pub name: &'static str,
    pub count: usize,
}

impl LongList<'_> {
    /// Fewer than were counted, where the list has shrunk since.
    fn rows_from(&self, start: usize) -> AxResult<Vec<Element>> {
        let most = ROWS_AT_ONCE.min(self.count - start);
        Ok(unless_refused(self.system.slice(self.element, self.name, start, most))?.unwrap_or_default())
    }

    pub fn rows(&self, stopped: impl Fn() -> bool) -> AxResult<Vec<Element>> {
        let mut rows = Vec::new();
        for start in (0..self.count).step_by(ROWS_AT_ONCE).take_while(|_| !stopped()) {
            rows.extend(self.rows_from(start)?);
        }
        Ok(rows)
    }

    /// The first rows and those that hold a word, and the words of which no row can have been missed.
    pub fn search(&self, sought: &[String], stopped: impl Fn() -> bool) -> AxResult<(Vec<Element>, Vec<String>)> {
        let mut found: Vec<_> = sought.iter().map(|word| (word, word.to_lowercase(), Vec::new())).collect();
        let (mut kept, mut read) = (BTreeMap::new(), 0);
        'rows: for start in (0..self.count).step_by(ROWS_AT_ONCE) {
            for (index, row) in (start..).zip(self.rows_from(start)?) {
                if index < FIRST_ROWS {
                    kept.insert(index, row.clone());
                } else if found.is_empty() || stopped() {
                    break 'rows;
                }
                let text = match self.text_in(&row, DEPTH) {
                    Err(error) if error.status == AxError::INVALID_ELEMENT => continue,
                    text => text?.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(),
                };
                read += 1;
                for (_, _, rows) in found.iter_mut().filter(|(_, word, _)| text.contains(word)) {
                    rows.push((index, row.clone()));
                }
                found.retain(|(_, _, rows)| rows.len() <= MOST_FOUND);
            }
        }
        let searched = found.iter().filter(|_| read == self.count).map(|(word, ..)| word.to_string()).collect();
        kept.extend(found.into_iter().flat_map(|(_, _, rows)| rows));
        Ok((kept.into_values().collect(), searched))
    }

    fn text_in(&self, element: &Element, depth: usize) -> AxResult<String> {
        let names = ["AXRole", "AXSubrole", "AXTitle", "AXDescription", "AXChildren"];
        let mut of = Attributes::read(self.system, element, &names)?;
        let shows_value = is_field(of.role()) || matches!(of.role(), "AXStaticText" | "AXPopUpButton" | "AXCell");
        if shows_value && !of.is_secure() {
            of.add(self.system, element, &["AXValue"])?;
        }
        let mut texts = ["AXTitle", "AXDescription", "AXValue"].map(|name| of.text(name).to_string()).to_vec();
        for child in of.elements("AXChildren").iter().filter(|_| depth > 0 && !of.is_secure()) {
            texts.push(self.text_in(child, depth - 1)?);
        }
        Ok(texts.join(" "))
    }
}

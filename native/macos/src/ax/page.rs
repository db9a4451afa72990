//! What a web page's elements are. macOS has fewer roles than ARIA, and tells the rest by where an element stands.
use super::attributes::Attributes;
use crate::geometry::Rect;
use crate::system::Element;

#[derive(Clone, Copy, Default, PartialEq)]
enum Holder {
    #[default]
    Other,
    List,
    Listbox,
    Tree,
}

/// A place in a page.
#[derive(Clone, Default)]
pub struct Page {
    holder: Holder,
    /// Of the table that it is in.
    column_headers: Vec<Element>,
}

pub const COLUMN_HEADERS: &str = "AXColumnHeaderUIElements";

/// A list of text has a subrole, and a list to choose from has none.
fn is_listbox(of: &Attributes) -> bool {
    of.role() == "AXList" && of.subrole().is_empty()
}

impl Page {
    /// The place of the element's children.
    pub fn enter(&self, of: &Attributes) -> Self {
        let holder = match of.role() {
            "AXList" if is_listbox(of) => Holder::Listbox,
            "AXList" if of.subrole() == "AXContentList" => Holder::List,
            "AXOutline" => Holder::Tree,
            "AXGroup" | "AXRow" if self.holder != Holder::List => self.holder,
            _ => Holder::Other,
        };
        let column_headers =
            if of.role() == "AXTable" { of.elements(COLUMN_HEADERS) } else { self.column_headers.clone() };
        Self { holder, column_headers }
    }

    /// Empty where the element's own role says it all.
    pub fn aria_role(&self, element: &Element, of: &Attributes) -> &'static str {
        match (self.holder, of.role()) {
            _ if is_listbox(of) => "listbox",
            (Holder::Listbox, "AXStaticText" | "AXMenuItem") => "option",
            (Holder::List, "AXGroup") => "listitem",
            (Holder::Tree, "AXRow") => "treeitem",
            (_, "AXCell") if self.column_headers.contains(element) => "columnheader",
            _ => "",
        }
    }
}

/// Chromium puts what is scrolled away on the nearest edge, one point thick. A single point elsewhere is a control that
/// its page has shrunk, and which is still in view.
pub fn is_clipped(bounds: Rect, view: Option<Rect>) -> bool {
    let on_edge = |view: Rect| {
        [bounds.x - view.x, bounds.y - view.y, view.right() - bounds.right(), view.bottom() - bounds.bottom()]
            .iter()
            .any(|gap| *gap <= 1.0)
    };
    bounds.width.min(bounds.height) <= 1.0 && (bounds.width.max(bounds.height) > 1.0 || view.is_some_and(on_edge))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sliver_is_scrolled_away_and_a_point_is_so_only_on_the_edge() {
        let view = Some(Rect::new(0.0, 100.0, 800.0, 600.0));
        let rects =
            [(40.0, 699.0, 90.0, 1.0), (40.0, 699.0, 1.0, 1.0), (40.0, 300.0, 1.0, 1.0), (40.0, 695.0, 90.0, 5.0)];
        assert_eq!(rects.map(|(x, y, w, h)| is_clipped(Rect::new(x, y, w, h), view)), [true, true, false, false]);
    }
}

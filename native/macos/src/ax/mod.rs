//! The accessibility tree, behind handles.
mod actions;
pub mod attributes;
mod describe;
mod format;
mod handles;
mod long_list;
mod markers;
mod page;
mod walk;
mod web;

use crate::error::{AxError, AxResult, Result, unless_refused};
use crate::geometry::Point;
use crate::lock;
use crate::progress::{Progress, milliseconds};
use crate::protocol::{Budget, Change, ErrorCode, Node, TextRange, WindowKind};
use crate::system::{Element, System, Value};
use crate::windows::Window;
use attributes::Attributes;
use handles::Handles;
use markers::{Markers, Run};
use serde::Serialize;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use walk::{MAX_DEPTH, Walk};
use web::WebSwitches;

const WEB_TREE_POLL: Duration = Duration::from_millis(150);

#[derive(Serialize)]
pub struct Tree {
    nodes: Vec<Node>,
    truncated: bool,
    roots: Vec<String>,
}

#[derive(Serialize)]
pub struct Nodes {
    nodes: Vec<Node>,
    truncated: bool,
    gone: Vec<String>,
}

pub struct Accessibility {
    system: Arc<dyn System>,
    handles: Mutex<Handles>,
    web: WebSwitches,
}

impl Accessibility {
    pub fn new(system: Arc<dyn System>) -> Self {
        Self { system, handles: Mutex::default(), web: WebSwitches::default() }
    }

    pub fn tree(&self, window: &Window, budget: &Budget, progress: &Progress) -> Result<Tree> {
        let awaited = self.web.wake(&*self.system, window.info.pid, &window.info.app_id)?;
        loop {
            let mut walk = Walk::new(self, budget);
            self.roots(window)?.into_iter().for_each(|root| walk.add_root(root));
            let reading = walk.run(progress)?;
            if window.element.as_ref().is_some_and(|element| reading.gone.contains(element)) {
                return Err(ErrorCode::Gone.because("The window has closed."));
            }
            let built = reading.nodes.iter().any(|node| node.role == "AXWebArea" && node.child_count > 0);
            let may_wait = awaited.is_some_and(|until| Instant::now() < until)
                && progress.remaining()
                    > milliseconds(budget.budget_ms).min(progress.remaining() / 2) + WEB_TREE_POLL * 2;
            if built || reading.truncated || !may_wait {
                return Ok(Tree { nodes: reading.nodes, truncated: reading.truncated, roots: reading.tops });
            }
            progress.pause(WEB_TREE_POLL)?;
        }
    }

    /// The window with its popups, the app's open context menus, and its bar.
    fn roots(&self, window: &Window) -> AxResult<Vec<Element>> {
        let system = &*self.system;
        let kind = window.info.kind;
        let bar = if kind == WindowKind::System { "AXExtrasMenuBar" } else { "AXMenuBar" };
        let app = Attributes::read(system, &system.application(window.info.pid), &["AXChildren", bar])?;
        let mut roots = Vec::from_iter(window.element.iter().chain(&window.popups).cloned());
        for child in app.elements("AXChildren") {
            let of = Attributes::read(system, &child, &["AXRole"]).unwrap_or_default();
            // Control Centre's panel is a window of the app that has the extras.
            if of.role() == "AXMenu" || (kind == WindowKind::System && of.role() == "AXWindow") {
                roots.push(child);
            }
        }
        // A sheet or a modal dialog switches most of the menu bar off.
        if !window.info.modal && !matches!(kind, WindowKind::Popup | WindowKind::Tooltip) {
            roots.extend(app.element(bar));
        }
        Ok(roots)
    }

    pub fn nodes(&self, handles: &[String], deep: bool, budget: &Budget, progress: &Progress) -> Result<Nodes> {
        let mut walk = Walk::new(self, budget);
        let mut gone = Vec::new();
        for handle in handles {
            progress.check()?;
            let element = lock(&self.handles).element(handle);
            match element.map(|element| walk.add_inner(element, deep)) {
                Some(Ok(())) => {}
                Some(Err(error)) if error.status != AxError::INVALID_ELEMENT => return Err(error.into()),
                _ => gone.push(handle.clone()),
            }
        }
        let reading = walk.run(progress)?;
        gone.extend(reading.gone.iter().filter_map(|element| lock(&self.handles).known(element)));
        Ok(Nodes { nodes: reading.nodes, truncated: reading.truncated, gone })
    }

    pub fn text(&self, handle: &str, max_length: usize) -> Result<String> {
        let of = Attributes::read(&*self.system, &self.not_secure(handle)?, &["AXValue"])?;
        Ok(describe::shortened(of.text("AXValue"), max_length))
    }

    pub fn selection(&self, handle: &str) -> Result<Option<TextRange>> {
        let element = self.not_secure(handle)?;
        if let Some(run) = self.run_of_page(&element)? {
            return Ok(Markers { system: &*self.system, page: &run.page }.range_in(&run)?);
        }
        let of = Attributes::read(&*self.system, &element, &["AXSelectedTextRange"])?;
        let &Value::Range { location, length } = of.get("AXSelectedTextRange") else { return Ok(None) };
        // A text with no caret gives `NSNotFound`, the largest integer, as its place.
        Ok((0..i64::MAX).contains(&location).then(|| TextRange { start: location, end: location + length }))
    }

    /// A cell lies in its table, or in a row of it.
    pub fn cell(&self, handle: &str, row: u32, column: u32) -> Result<Option<String>> {
        let place = Value::List(vec![Value::Number(column.into()), Value::Number(row.into())]);
        let mut element = self.element(handle)?;
        for _ in 0..2 {
            let Some(parent) = self.parent(&element)? else { break };
            let found = unless_refused(self.system.parameterized(&parent, "AXCellForColumnAndRow", &place))?;
            if let Some(Value::Element(cell)) = found {
                return Ok(Some(lock(&self.handles).name(&cell)));
            }
            element = parent;
        }
        Ok(None)
    }

    /// Asked of the app, so that another app's window over the point does not answer.
    pub fn hit_test(&self, pid: i32, point: Point) -> Result<Option<String>> {
        let element = unless_refused(self.system.element_at(&self.system.application(pid), point))?;
        Ok(element.map(|element| lock(&self.handles).name(&element)))
    }

    pub fn focused(&self, pid: i32) -> Result<Option<String>> {
        let app = Attributes::read(&*self.system, &self.system.application(pid), &["AXFocusedUIElement"])?;
        Ok(app.element("AXFocusedUIElement").map(|element| lock(&self.handles).name(&element)))
    }

    pub fn release(&self, handles: &[String]) {
        let mut table = lock(&self.handles);
        handles.iter().for_each(|handle| table.release(handle));
    }

    pub fn put_back(&self) {
        self.web.put_back(&*self.system);
    }

    /// A change to an element that the host has never seen is a change to the children of one that it has.
    pub fn place_change(&self, element: &Element, change: Change) -> Option<(String, Change)> {
        if let Some(handle) = lock(&self.handles).known(element) {
            return Some((handle, change));
        }
        std::iter::successors(Some(element.clone()), |element| self.parent(element).ok()?)
            .take(MAX_DEPTH)
            .find_map(|ancestor| lock(&self.handles).known(&ancestor))
            .map(|handle| (handle, Change::Children))
    }

    fn parent(&self, element: &Element) -> AxResult<Option<Element>> {
        if let Some(parent) = lock(&self.handles).parent(element) {
            return Ok(parent);
        }
        let of = Attributes::read(&*self.system, element, &["AXRole", "AXParent"])?;
        Ok(of.element("AXParent").filter(|_| !matches!(of.role(), "AXWindow" | "AXMenuBar")))
    }

    /// A page's own text has no range of selected text, as a field's has.
    fn run_of_page(&self, element: &Element) -> AxResult<Option<Run>> {
        let read = |name| Attributes::read(&*self.system, element, &[name]);
        if read("AXRole")?.role() != "AXStaticText" {
            return Ok(None);
        }
        let Some(page) = self.page_of(element)? else { return Ok(None) };
        Ok(Some(Run { page, element: element.clone(), text: read("AXValue")?.text("AXValue").into() }))
    }

    fn page_of(&self, element: &Element) -> AxResult<Option<Element>> {
        let mut next = Some(element.clone());
        for _ in 0..MAX_DEPTH {
            let Some(ancestor) = next else { break };
            if Attributes::read(&*self.system, &ancestor, &["AXRole"])?.role() == "AXWebArea" {
                return Ok(Some(ancestor));
            }
            next = self.parent(&ancestor)?;
        }
        Ok(None)
    }

    fn element(&self, handle: &str) -> Result<Element> {
        lock(&self.handles).element(handle).ok_or_else(|| ErrorCode::Gone.because(format!("No element is '{handle}'.")))
    }

    fn not_secure(&self, handle: &str) -> Result<Element> {
        let element = self.element(handle)?;
        if Attributes::read(&*self.system, &element, &["AXRole", "AXSubrole"])?.is_secure() {
            return Err(ErrorCode::Refused.because("A password field is never read or written."));
        }
        Ok(element)
    }
}

//! Reads a tree breadth first, and what shows before what is hidden, so that a budget cuts what matters least.
use super::Accessibility;
use super::attributes::{Attributes, POSITION, SIZE};
use super::describe::{COMMON, Setting, describe, details, is_field, shortened};
use super::format::format_of;
use super::long_list::{LongList, ROWS_AT_ONCE};
use super::markers::Markers;
use super::page::{COLUMN_HEADERS, Page, is_clipped};
use crate::error::{AxError, AxResult, Result, unless_refused};
use crate::geometry::Rect;
use crate::lock;
use crate::progress::{Progress, milliseconds};
use crate::protocol::{Budget, LONG_LIST, MAX_NODE_TEXT, Node, Scope, Selection, State};
use crate::system::{Element, Value};
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Instant;

/// The share of the time left that going through a long list may take, so that what it finds can still be read.
const LIST_SHARE: f64 = 0.75;
/// One element can be slow by itself. With this many in a row, it is the app that has stopped.
const MAX_UNANSWERED: usize = 3;
/// Deeper than any real tree: it only ends a cycle of parents.
pub const MAX_DEPTH: usize = 200;

/// What an element's ancestors say about it.
#[derive(Clone, Default)]
struct Context {
    /// Where it can be seen; `None` is anywhere.
    clip: Option<Rect>,
    hidden: bool,
    listed: bool,
    default_button: Option<Element>,
    page: Option<Page>,
}

impl Context {
    fn clips(&self, of: &Attributes) -> bool {
        self.page.is_some() && of.bounds().is_some_and(|bounds| is_clipped(bounds, self.clip))
    }

    /// Whether the element shows, and the context of its children.
    fn enter(&self, of: &Attributes) -> (bool, Self) {
        let role = of.role();
        let floats = matches!(role, "AXWindow" | "AXSheet" | "AXPopover" | "AXDrawer" | "AXMenu");
        let seen = of.bounds().and_then(|bounds| match self.clip {
            Some(clip) if !floats => bounds.intersection(clip),
            _ => Some(bounds),
        });
        let showing = seen.is_some() && !self.hidden && !self.clips(of);
        // On the web a wrapper has no size when all that it holds is positioned.
        let wrapper = of.bounds().is_none() && matches!(role, "AXGroup" | "AXUnknown" | "AXWebArea" | "AXList");
        let inner = Self {
            clip: if floats || role == "AXScrollArea" || (role == "AXWebArea" && showing) { seen } else { self.clip },
            hidden: self.hidden || !(showing || wrapper),
            listed: matches!(role, "AXList" | "AXGrid")
                && !matches!(of.subrole(), "AXContentList" | "AXDescriptionList"),
            default_button: of.element("AXDefaultButton").or_else(|| self.default_button.clone()),
            page: self.page.as_ref().map(|page| page.enter(of)).or_else(|| (role == "AXWebArea").then(Page::default)),
        };
        (showing, inner)
    }
}

struct Visit {
    element: Element,
    parent: Option<Element>,
    /// Where the parent is among the nodes read.
    under: Option<usize>,
    context: Context,
    deep: bool,
}

/// The children to read, out of `count`.
struct Children {
    elements: Vec<Element>,
    count: usize,
    searched: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Reading {
    pub nodes: Vec<Node>,
    /// The starting elements that were read.
    pub tops: Vec<String>,
    /// The starting elements that no longer exist.
    pub gone: Vec<Element>,
    pub truncated: bool,
}

pub struct Walk<'a> {
    ax: &'a Accessibility,
    budget: &'a Budget,
    ends: Instant,
    showing: VecDeque<Visit>,
    hidden: VecDeque<Visit>,
    /// The rows of long lists. They come last and each is read whole in its turn, so a budget cuts only a list's end.
    rows: VecDeque<Visit>,
    /// Starts in the middle of a tree, with their depths. Each waits its turn, in case it lies under another.
    inner: Vec<(usize, Visit)>,
    ancestors: HashMap<Element, Attributes>,
}

impl<'a> Walk<'a> {
    pub fn new(ax: &'a Accessibility, budget: &'a Budget) -> Self {
        let ends = Instant::now() + milliseconds(budget.budget_ms);
        Self {
            ax,
            budget,
            ends,
            showing: VecDeque::new(),
            hidden: VecDeque::new(),
            rows: VecDeque::new(),
            inner: Vec::new(),
            ancestors: HashMap::new(),
        }
    }

    pub fn add_root(&mut self, element: Element) {
        self.showing.push_back(Visit { element, parent: None, under: None, context: Context::default(), deep: true });
    }

    /// Starts in the middle of a tree. The ancestors are read again, since they may have moved or closed.
    pub fn add_inner(&mut self, element: Element, deep: bool) -> AxResult<()> {
        let mut ancestors = Vec::new();
        let parent = self.ax.parent(&element)?;
        let mut next = parent.clone();
        while let Some(ancestor) = next.take().filter(|_| ancestors.len() < MAX_DEPTH) {
            let names = ["AXRole", "AXSubrole", "AXDefaultButton", POSITION, SIZE];
            if let Entry::Vacant(unread) = self.ancestors.entry(ancestor.clone()) {
                let of = unread.insert(Attributes::read(&*self.ax.system, &ancestor, &names)?);
                if of.role() == "AXTable" {
                    of.add(&*self.ax.system, &ancestor, &[COLUMN_HEADERS])?;
                }
            }
            next = self.ax.parent(&ancestor)?;
            ancestors.push(ancestor);
        }
        let context =
            ancestors.iter().rev().fold(Context::default(), |context, one| context.enter(&self.ancestors[one]).1);
        self.inner.push((ancestors.len(), Visit { element, parent, under: None, context, deep }));
        Ok(())
    }

    pub fn run(mut self, progress: &Progress) -> Result<Reading> {
        let mut reading = Reading::default();
        let mut seen = HashSet::new();
        let mut unanswered = 0;
        self.inner.sort_by_key(|(depth, _)| *depth);
        let mut starts = std::mem::take(&mut self.inner).into_iter().map(|(_, visit)| visit);
        while let Some(visit) = self.next().or_else(|| starts.next()) {
            progress.check()?;
            // A tree can hold an element twice, or itself.
            if !seen.insert(visit.element.clone()) {
                continue;
            }
            let late = Instant::now() >= self.ends && !reading.nodes.is_empty();
            if late || reading.nodes.len() as f64 >= self.budget.max_nodes {
                reading.truncated = true;
                break;
            }
            match self.read(&visit, reading.nodes.len(), progress) {
                Ok(node) => {
                    let siblings = visit.under.map_or(&mut reading.tops, |under| &mut reading.nodes[under].children);
                    siblings.push(node.handle.clone());
                    reading.nodes.push(node);
                    unanswered = 0;
                }
                Err(error) if error.status == AxError::CANNOT_COMPLETE => {
                    unanswered += 1;
                    if visit.parent.is_none() || reading.nodes.is_empty() || unanswered == MAX_UNANSWERED {
                        return Err(error.into());
                    }
                    reading.truncated = true;
                }
                Err(error) if error.status != AxError::INVALID_ELEMENT => return Err(error.into()),
                Err(_) if visit.under.is_none() => reading.gone.push(visit.element),
                // It went while the tree was being read.
                Err(_) => {}
            }
        }
        Ok(reading)
    }

    fn next(&mut self) -> Option<Visit> {
        [&mut self.showing, &mut self.hidden, &mut self.rows].into_iter().find_map(VecDeque::pop_front)
    }

    fn read(&mut self, visit: &Visit, index: usize, progress: &Progress) -> AxResult<Node> {
        let (system, element) = (&*self.ax.system, &visit.element);
        let mut of = Attributes::read(system, element, COMMON)?;
        let long = matches!(of.role(), "AXTable" | "AXOutline" | "AXList" | "AXGrid");
        let page = visit.context.page.as_ref();
        let mut names = details(&of, page.is_some());
        names.extend((page.is_some() && of.role() == "AXTable").then_some(COLUMN_HEADERS));
        names.extend((!long).then_some("AXChildren"));
        of.add(system, element, &names)?;
        let Children { elements: children, count: child_count, searched } = if long {
            self.rows(visit, &mut of, progress)?
        } else {
            let elements = of.elements("AXChildren");
            Children { count: elements.len(), elements, searched: None }
        };

        let (showing, inner) = visit.context.enter(&of);
        let title = of.element("AXTitleUIElement");
        let setting = Setting {
            showing,
            aria_role: page.map_or("", |page| page.aria_role(element, &of)),
            listed: visit.context.listed && of.flag("AXSelected").is_some(),
            default: visit.context.default_button.as_ref() == Some(element),
            writable: is_field(of.role())
                && (of.is_secure() || unless_refused(system.settable(element, "AXValue"))? == Some(true)),
            label: title.as_ref().and_then(|title| self.label(title).ok()).unwrap_or_default(),
        };
        let mut node = describe(&of, &setting);
        node.child_count = child_count;
        node.searched = searched;
        node.children_key = (of.role() == "AXWindow")
            .then(|| BuildHasherDefault::<DefaultHasher>::default().hash_one(&children).to_string());
        if let Some(selection) = &mut node.selection {
            selection.format = format_of(system, element, of.get("AXSelectedTextRange"));
        }
        if of.role() == "AXWebArea" {
            // The element in which it starts can go at any time, and the page must not be lost with it.
            let selected = Markers { system, page: element }.selection().unwrap_or_default();
            node.selection = selected.map(|(text, start)| Selection {
                text: shortened(&text, MAX_NODE_TEXT),
                from: Some(lock(&self.ax.handles).name(&start)),
                format: Vec::new(),
            });
        }
        node.web = inner.page.is_some();
        node.clipped = visit.context.clips(&of);
        node.actions = unless_refused(system.actions(element))?.unwrap_or_default();
        if of.role() == "AXMenuItem" && child_count > 0 && !node.states.contains(&State::Haspopup) {
            node.states.push(State::Haspopup);
        }

        let mut handles = lock(&self.ax.handles);
        node.handle = handles.place(element, visit.parent.clone());
        node.parent = visit.parent.as_ref().map(|parent| handles.name(parent));
        node.labelled_by.extend(title.map(|title| handles.name(&title)));
        if visit.deep && (!inner.hidden || self.budget.scope == Scope::All) {
            let queue = match self.budget.scope {
                Scope::All if long && children.len() > ROWS_AT_ONCE => &mut self.rows,
                _ if inner.hidden => &mut self.hidden,
                _ => &mut self.showing,
            };
            queue.extend(children.into_iter().map(|child| Visit {
                element: child,
                parent: Some(element.clone()),
                under: Some(index),
                context: inner.clone(),
                deep: true,
            }));
        }
        Ok(node)
    }

    fn label(&self, title: &Element) -> AxResult<String> {
        let mut of = Attributes::read(&*self.ax.system, title, &["AXRole", "AXTitle"])?;
        if of.role() == "AXStaticText" {
            of.add(&*self.ax.system, title, &["AXValue"])?;
        }
        Ok([of.text("AXValue"), of.text("AXTitle")].into_iter().find(|text| !text.is_empty()).unwrap_or("").into())
    }

    /// A table's header and rows, or a list's entries, and how many there are. Columns only repeat the cells.
    fn rows(&self, visit: &Visit, of: &mut Attributes, progress: &Progress) -> AxResult<Children> {
        let (system, element) = (&*self.ax.system, &visit.element);
        let rows = unless_refused(system.count(element, "AXRows"))?.filter(|count| *count > 0);
        let (count, all, visible) = match rows {
            Some(count) => (count, "AXRows", "AXVisibleRows"),
            None => {
                (unless_refused(system.count(element, "AXChildren"))?.unwrap_or(0), "AXChildren", "AXVisibleChildren")
            }
        };
        let everything = self.budget.scope == Scope::All;
        let list = LongList { system, element, name: all, count };
        let ends = Instant::now() + self.ends.saturating_duration_since(Instant::now()).mul_f64(LIST_SHARE);
        let stopped = || Instant::now() >= ends || progress.check().is_err();
        let (elements, searched) = match &self.budget.sought {
            Some(sought) if everything && visit.deep && count > LONG_LIST => {
                of.add(system, element, &["AXHeader"])?;
                list.search(sought, stopped).map(|(rows, searched)| (rows, Some(searched)))?
            }
            _ if everything && visit.deep && count > ROWS_AT_ONCE && count <= LONG_LIST => {
                of.add(system, element, &["AXHeader"])?;
                (list.rows(stopped)?, None)
            }
            _ => {
                let mut name = if everything && count <= ROWS_AT_ONCE { all } else { visible };
                of.add(system, element, &[name, "AXHeader"])?;
                if *of.get(name) == Value::Missing {
                    name = all;
                    of.add(system, element, &[all])?;
                }
                (of.elements(name), None)
            }
        };
        // A web table's header is its first row once more.
        let native = *of.get("AXDOMClassList") == Value::Missing;
        let header = of.element("AXHeader").filter(|_| rows.is_some() && native);
        let count = count + usize::from(header.is_some());
        Ok(Children { elements: header.into_iter().chain(elements).collect(), count, searched })
    }
}

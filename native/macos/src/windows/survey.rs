//! What apps say of their own windows: titles, sheets and what is minimised, which the window server does not tell.
//! Apps are asked side by side, and the last answer stands in for one that is slow.
use crate::ax::attributes::{Attributes, POSITION, SIZE};
use crate::error::AxResult;
use crate::geometry::Rect;
use crate::lock;
use crate::system::{App, Element, Surface, System};
use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

pub const DOCK: &str = "com.apple.dock";
/// The role of a menu bar extra, and the window level of its surface.
pub const EXTRA: &str = "AXMenuBarItem";
pub const STATUS_ITEM: i32 = 25;
/// An app in the background whose surfaces have not changed is asked no more often than this.
const FRESH_FOR: Duration = Duration::from_secs(2);
/// Sheets stack two or three deep: this only ends a cycle.
const MAX_WINDOWS: usize = 200;
const OF_A_WINDOW: &[&str] = &[
    "AXRole",
    "AXSubrole",
    "AXTitle",
    "AXMinimized",
    "AXModal",
    "AXMain",
    "AXCloseButton",
    "AXDefaultButton",
    "AXCancelButton",
    "AXChildren",
    POSITION,
    SIZE,
];

#[derive(Debug, Clone)]
pub struct Told {
    pub element: Element,
    pub surface: Option<u32>,
    pub role: String,
    pub subrole: String,
    pub title: String,
    pub bounds: Option<Rect>,
    /// In the Dock, or hidden with its app.
    pub minimized: bool,
    pub modal: bool,
    /// Its app's focused window, which an app in the background has too.
    pub focused: bool,
    /// Keys go to it now.
    pub keyed: bool,
    /// Its app's main window, or the focused one of an app that has none.
    pub main: bool,
    /// Has a close button.
    pub closes: bool,
    /// Has a default or a cancel button.
    pub asks: bool,
    /// The surface of the window that a sheet hangs from.
    pub parent: Option<u32>,
}

#[derive(Default)]
struct Entry {
    windows: Vec<Told>,
    asked: Option<(Instant, Vec<Surface>)>,
    /// The surfaces in the menu bar when it was asked.
    icons: Vec<u32>,
    waiting: bool,
}

#[derive(Default)]
pub struct Survey {
    apps: Mutex<HashMap<i32, Entry>>,
    answered: Condvar,
}

fn ask(system: &dyn System, app: &App, surfaces: &[Surface], icons: &[Surface]) -> AxResult<Vec<Told>> {
    // The Dock has no windows, only its list of icons.
    let list = if app.app_id == DOCK { "AXChildren" } else { "AXWindows" };
    let names = [list, "AXFocusedWindow", "AXMainWindow", "AXFrontmost", "AXHidden", "AXExtrasMenuBar"];
    let of_app = Attributes::read(system, &system.application(app.pid), &names)?;
    // Since macOS 26 Control Centre owns every surface in the menu bar, and only an app can tell which are its own.
    let bar = of_app.element("AXExtrasMenuBar").filter(|_| surfaces.iter().all(|own| own.layer != STATUS_ITEM));
    let extras = bar.and_then(|bar| Attributes::read(system, &bar, &["AXChildren"]).ok()).unwrap_or_default();
    let tops = [of_app.elements(list), extras.elements("AXChildren")].concat();
    let mut pending: Vec<_> = tops.into_iter().map(|top| (top, None)).collect();
    let may_have_sheets = app.front || surfaces.len() > 1;
    let mut windows: Vec<Told> = Vec::new();
    while let Some((element, parent)) = pending.pop().filter(|_| windows.len() < MAX_WINDOWS) {
        let Ok(of) = Attributes::read(system, &element, OF_A_WINDOW) else { continue };
        let by_place = || surfaces.iter().find(|surface| of.bounds().is_some_and(|own| own.matches(surface.bounds)));
        let surface = match of.role() {
            EXTRA => of
                .bounds()
                .and_then(|own| icons.iter().find(|icon| icon.bounds.contains(own.centre())))
                .map(|icon| icon.id),
            _ => system.surface_of(&element).or_else(|| by_place().map(|surface| surface.id)),
        };
        if may_have_sheets && matches!(of.role(), "AXWindow" | "AXSheet") {
            let is_sheet =
                |child: &Element| Attributes::read(system, child, &["AXRole"]).is_ok_and(|of| of.role() == "AXSheet");
            pending.extend(of.elements("AXChildren").into_iter().filter(is_sheet).map(|sheet| (sheet, surface)));
        }
        let focused = of_app.element("AXFocusedWindow").as_ref() == Some(&element);
        windows.push(Told {
            surface,
            role: of.role().into(),
            subrole: of.subrole().into(),
            title: of.text("AXTitle").into(),
            bounds: of.bounds(),
            minimized: of.is("AXMinimized") || of_app.is("AXHidden"),
            modal: of.is("AXModal") || of.role() == "AXSheet",
            focused,
            // A launcher's panel takes the keys while another app stays in front.
            keyed: focused && (app.front || of_app.is("AXFrontmost")),
            main: of.is("AXMain") || (focused && of_app.element("AXMainWindow").is_none()),
            closes: of.element("AXCloseButton").is_some(),
            asks: of.element("AXDefaultButton").or(of.element("AXCancelButton")).is_some(),
            element,
            parent,
        });
    }
    Ok(windows)
}

impl Survey {
    pub fn take(
        self: &Arc<Self>,
        system: &Arc<dyn System>,
        apps: &[App],
        surfaces: &[Surface],
    ) -> HashMap<i32, Vec<Told>> {
        let patience = system.patience();
        let mut entries = lock(&self.apps);
        entries.retain(|pid, _| apps.iter().any(|app| app.pid == *pid));
        let icons: Vec<Surface> = surfaces.iter().filter(|surface| surface.layer == STATUS_ITEM).cloned().collect();
        let icon_ids: Vec<u32> = icons.iter().map(|icon| icon.id).collect();
        for app in apps {
            let own: Vec<Surface> = surfaces.iter().filter(|surface| surface.pid == app.pid).cloned().collect();
            // There are dozens of these, so they are asked again only when the menu bar's icons change.
            let unseen = !app.regular && app.app_id != DOCK && own.is_empty();
            if unseen && (!app.accessory || icons.is_empty()) {
                entries.remove(&app.pid);
                continue;
            }
            let entry = entries.entry(app.pid).or_default();
            let fresh = entry.icons == icon_ids
                && entry.asked.as_ref().is_some_and(|(at, then)| (unseen || at.elapsed() < FRESH_FOR) && *then == own);
            if entry.waiting || (fresh && !app.front) {
                continue;
            }
            entry.waiting = true;
            entry.asked = Some((Instant::now(), own.clone()));
            entry.icons = icon_ids.clone();
            let (survey, system, app, icons) = (self.clone(), system.clone(), app.clone(), icons.clone());
            std::thread::spawn(move || {
                let told = ask(&*system, &app, &own, &icons);
                if let Some(entry) = lock(&survey.apps).get_mut(&app.pid) {
                    entry.waiting = false;
                    if let Ok(windows) = told {
                        entry.windows = windows;
                    }
                }
                survey.answered.notify_all();
            });
        }
        let due = |entry: &Entry| entry.waiting && entry.asked.as_ref().is_some_and(|(at, _)| at.elapsed() < patience);
        let waited = self.answered.wait_timeout_while(entries, patience, |entries| entries.values().any(due));
        let (entries, _) = waited.unwrap_or_else(std::sync::PoisonError::into_inner);
        entries.iter().map(|(pid, entry)| (*pid, entry.windows.clone())).collect()
    }
}

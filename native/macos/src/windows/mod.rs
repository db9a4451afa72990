//! Listing, finding, raising and closing windows.
mod arrange;
mod kind;
mod survey;

use crate::ax::attributes::Attributes;
use crate::error::{Result, unless_refused};
use crate::geometry::{Point, Rect};
use crate::progress::Progress;
use crate::protocol::{ErrorCode, WindowInfo, WindowKind, WindowOp};
use crate::system::{Display, Element, System, Value};
use arrange::{DESKTOP_IDS, Scene};
use std::collections::HashMap;
use std::sync::Arc;
use survey::Survey;

pub struct Window {
    pub info: WindowInfo,
    /// `None` when the app gives no tree for it.
    pub element: Option<Element>,
    /// The bubbles, find bars and palettes that hang from it.
    pub popups: Vec<Element>,
    /// What a picture of it is made of.
    pub surfaces: Vec<u32>,
}

/// The display that holds most of the rectangle.
pub fn display_of(displays: &[Display], bounds: Rect) -> Option<&Display> {
    displays.iter().rev().max_by(|a, b| a.bounds.overlap(bounds).total_cmp(&b.bounds.overlap(bounds)))
}

pub struct Windows {
    system: Arc<dyn System>,
    survey: Arc<Survey>,
}

impl Windows {
    pub fn new(system: Arc<dyn System>) -> Self {
        Self { system, survey: Arc::default() }
    }

    fn scene(&self) -> Result<Scene> {
        let system = &self.system;
        let (apps, surfaces) = (system.apps()?, system.surfaces()?);
        let told = if system.trusted() { self.survey.take(system, &apps, &surfaces) } else { HashMap::new() };
        Ok(Scene { displays: system.displays()?, apps, surfaces, told })
    }

    pub fn list(&self) -> Result<Vec<Window>> {
        Ok(self.scene()?.arrange())
    }

    pub fn find(&self, id: u64) -> Result<Window> {
        let scene = self.scene()?;
        let listed = scene.arrange().into_iter().find(|window| window.info.id == id);
        // An app's desktop is listed only while it has no window, and its menu bar is there for as long as it runs.
        let desktop = || scene.desktop(scene.apps.iter().find(|app| DESKTOP_IDS + app.pid as u64 == id)?);
        listed.or_else(desktop).ok_or_else(|| ErrorCode::Gone.because(format!("Window {id} no longer exists.")))
    }

    /// The host aims through overlays, since most ignore the pointer. Only the system knows those that do not.
    pub fn check_no_overlay_takes(&self, point: Point) -> Result<()> {
        if !self.system.surfaces()?.iter().any(|surface| surface.layer > kind::NORMAL && surface.bounds.contains(point))
        {
            return Ok(());
        }
        let mut overlays = self.list()?;
        overlays.retain(|one| {
            one.info.kind == WindowKind::Tooltip && one.element.is_some() && one.info.bounds.contains(point)
        });
        let taker = overlays.first().and_then(|_| self.system.surface_at(point)).map(u64::from);
        match overlays.iter().find(|overlay| Some(overlay.info.id) == taker) {
            Some(Window { info, .. }) => {
                Err(ErrorCode::Refused
                    .because(format!("That place is under a window of {}: move that away.", info.app)))
            }
            None => Ok(()),
        }
    }

    /// The app that keys go to, and its window.
    pub fn keyboard(&self) -> Result<Option<(i32, Option<u64>)>> {
        let scene = self.scene()?;
        let pid = self.system.keyboard_owner().or_else(|| Some(scene.apps.iter().find(|app| app.front)?.pid));
        Ok(pid.map(|pid| (pid, scene.key_window(&scene.arrange(), pid))))
    }

    pub fn operate(&self, window: &Window, op: WindowOp, progress: &Progress) -> Result<()> {
        let system = &*self.system;
        let cannot =
            |verb| ErrorCode::Unsupported.because(format!("This window of {} cannot be {verb}.", window.info.app));
        progress.check()?;
        match op {
            WindowOp::Raise => self.raise(window),
            WindowOp::Minimize => {
                let element = window.element.as_ref().ok_or_else(|| cannot("minimised"))?;
                Ok(system.set(element, "AXMinimized", &Value::Bool(true))?)
            }
            WindowOp::Close => {
                let element = window.element.as_ref().ok_or_else(|| cannot("closed"))?;
                let of = Attributes::read(system, element, &["AXCloseButton", "AXCancelButton"])?;
                let button =
                    of.element("AXCloseButton").or(of.element("AXCancelButton")).ok_or_else(|| cannot("closed"))?;
                progress.check()?;
                match system.perform(&button, "AXPress") {
                    Err(error) if error.is_refusal() => Err(error.into()),
                    // The button goes with its window, or the app is busy asking whether to save.
                    _ => Ok(()),
                }
            }
        }
    }

    fn raise(&self, window: &Window) -> Result<()> {
        let (system, yes) = (&*self.system, &Value::Bool(true));
        let WindowInfo { pid, kind, minimized, .. } = window.info;
        // These are always on top, and take no focus.
        if kind == WindowKind::System {
            return Ok(());
        }
        if let Some(element) = &window.element {
            if minimized {
                unless_refused(system.set(element, "AXMinimized", &Value::Bool(false)))?;
            }
            unless_refused(system.set(element, "AXMain", yes))?;
            unless_refused(system.perform(element, "AXRaise"))?;
        }
        // Since macOS 14 a process in the background may be refused activation, and the accessibility API is not.
        match system.set(&system.application(pid), "AXFrontmost", yes) {
            Err(error) if !system.activate(pid) => Err(error.into()),
            _ => Ok(()),
        }
    }
}

//! The window server's surfaces and the apps' own accounts, as one list of windows.
use super::kind::{self, MENU, NORMAL, is_window};
use super::survey::{DOCK, EXTRA, STATUS_ITEM, Told};
use super::{Window, display_of};
use crate::geometry::Rect;
use crate::protocol::{WindowInfo, WindowKind};
use crate::system::{App, Display, Surface};
use std::collections::HashMap;

const CONTROL_CENTRE: &str = "com.apple.controlcenter";
/// Surfaces have 32-bit numbers, which leaves these for windows that are not one surface.
const SYSTEM_IDS: u64 = 1 << 32;
pub const DESKTOP_IDS: u64 = 2 << 32;

pub struct Scene {
    pub apps: Vec<App>,
    pub displays: Vec<Display>,
    pub surfaces: Vec<Surface>,
    pub told: HashMap<i32, Vec<Told>>,
}

impl Scene {
    fn told(&self, pid: i32) -> &[Told] {
        self.told.get(&pid).map_or(&[], Vec::as_slice)
    }

    fn window(&self, app: &App, id: u64, kind: WindowKind, bounds: Rect, told: Option<&Told>) -> Window {
        let info = WindowInfo {
            id,
            pid: app.pid,
            app: app.name.clone(),
            app_id: app.app_id.clone(),
            title: told.map(|told| told.title.clone()).unwrap_or_default(),
            bounds,
            scale: display_of(&self.displays, bounds).map_or(1.0, |display| display.scale),
            kind,
            owner: told.and_then(|told| told.parent).map(u64::from),
            modal: told.is_some_and(|told| told.modal),
            focused: false,
            minimized: false,
            floating: false,
        };
        let (element, surfaces) = (told.map(|told| told.element.clone()), Vec::from_iter(u32::try_from(id)));
        Window { info, element, popups: Vec::new(), surfaces }
    }

    fn on_screen(&self, surface: &Surface) -> Option<Window> {
        // A sheet's surface can belong to the system service that draws it.
        let claimed = self.apps.iter().find_map(|app| {
            let mut windows = self.told(app.pid).iter().filter(|told| told.role != EXTRA);
            let told = windows.rfind(|told| told.surface == Some(surface.id) && told.parent != told.surface);
            told.map(|told| (app, Some(told)))
        });
        let (app, told) = claimed.or_else(|| Some((self.apps.iter().find(|app| app.pid == surface.pid)?, None)))?;
        if surface.alpha <= 0.0 || [DOCK, CONTROL_CENTRE].contains(&app.app_id.as_str()) {
            return None;
        }
        let kind = match told {
            Some(told) => kind::told(app, surface, told),
            None => kind::untold(surface, self.told(surface.pid).iter().any(|told| told.role == "AXWindow")),
        }?;
        let mut window = self.window(app, surface.id.into(), kind, surface.bounds, told);
        window.info.floating = is_window(kind) && surface.layer > NORMAL && !told.map_or(app.front, |told| told.keyed);
        if window.info.title.is_empty() {
            window.info.title = surface.title.clone();
        }
        Some(window)
    }

    fn minimized(&self, app: &App) -> Vec<Window> {
        let put_away = self.told(app.pid).iter().filter(|told| told.minimized && told.role == "AXWindow");
        let windows = put_away.filter_map(|told| {
            let id = told.surface.filter(|id| self.surfaces.iter().all(|surface| surface.id != *id))?;
            let mut window = self.window(app, id.into(), WindowKind::Normal, told.bounds?, Some(told));
            window.info.minimized = true;
            Some(window)
        });
        windows.collect()
    }

    /// The Dock, Control Centre with its panel, or an app's menu bar extras, each with its open menu.
    fn system(&self, app: &App) -> Option<Window> {
        let whole_app = [DOCK, CONTROL_CENTRE].contains(&app.app_id.as_str());
        let claimed = |id| self.told(app.pid).iter().any(|told| told.role == EXTRA && told.surface == Some(id));
        let own = || self.surfaces.iter().filter(|one| (one.pid == app.pid && one.layer >= NORMAL) || claimed(one.id));
        let parts = || own().filter(|surface| whole_app || surface.layer == STATUS_ITEM);
        let icons = self.told(app.pid).iter().find(|told| app.app_id == DOCK && told.role == "AXList");
        // The Dock's own surface covers the whole display.
        let bounds = match app.app_id.as_str() {
            DOCK => icons?.bounds?,
            _ => parts().map(|surface| surface.bounds).reduce(Rect::union)?,
        };
        let menus = own().filter(|surface| surface.layer == MENU && (whole_app || !app.regular));
        let bounds = menus.fold(bounds, |bounds, menu| bounds.union(menu.bounds));
        let mut window = self.window(app, SYSTEM_IDS + app.pid as u64, WindowKind::System, bounds, icons);
        window.info.title = app.name.clone();
        window.surfaces = own().filter(|surface| whole_app || surface.layer >= STATUS_ITEM).map(|one| one.id).collect();
        Some(window)
    }

    /// An app with no window open: its menu bar and, for Finder, the icons on the desktop.
    pub fn desktop(&self, app: &App) -> Option<Window> {
        let bounds = self.displays.iter().find(|display| display.primary)?.bounds;
        let icons = self.told(app.pid).iter().find(|told| told.role == "AXScrollArea");
        let mut window = self.window(app, DESKTOP_IDS + app.pid as u64, WindowKind::Desktop, bounds, icons);
        window.info.title = app.name.clone();
        window.surfaces = self.surfaces.iter().filter(|surface| surface.pid == app.pid).map(|one| one.id).collect();
        Some(window)
    }

    /// Where the app's keys go: to its focused window's topmost sheet, else that window, else its first.
    pub fn key_window(&self, windows: &[Window], pid: i32) -> Option<u64> {
        let own = || windows.iter().map(|window| &window.info).filter(|info| info.pid == pid && !info.minimized);
        let told = self.told(pid).iter().find(|told| told.focused).and_then(|told| told.surface).map(u64::from);
        let mut key = own()
            .find(|info| Some(info.id) == told)
            .or_else(|| own().find(|info| is_window(info.kind) || info.kind == WindowKind::Desktop))
            .or_else(|| own().next())?;
        for _ in 0..windows.len() {
            key = own().find(|info| info.modal && info.owner == Some(key.id)).unwrap_or(key);
        }
        Some(key.id)
    }

    pub fn arrange(&self) -> Vec<Window> {
        let mut windows: Vec<Window> = self.surfaces.iter().filter_map(|surface| self.on_screen(surface)).collect();
        let front = self.apps.iter().find(|app| app.front);
        if let Some(app) = front.filter(|app| app.regular)
            && !windows.iter().any(|window| window.info.pid == app.pid && is_window(window.info.kind))
        {
            let first = windows.iter().position(|window| is_window(window.info.kind)).unwrap_or(windows.len());
            windows.splice(first..first, self.desktop(app));
        }
        windows.extend(self.apps.iter().flat_map(|app| self.minimized(app)));
        windows.extend(self.apps.iter().filter_map(|app| self.system(app)));

        let focused = front.and_then(|app| self.key_window(&windows, app.pid));
        // From the back, so that an owner is settled before what it owns.
        for index in (0..windows.len()).rev() {
            let (above, below) = windows.split_at_mut(index + 1);
            let Window { info, surfaces, element, .. } = &mut above[index];
            info.focused = Some(info.id) == focused;
            if info.owner.is_none() && (info.modal || matches!(info.kind, WindowKind::Popup | WindowKind::Tooltip)) {
                let mut own = below.iter().map(|window| &window.info).filter(|other| other.pid == info.pid);
                info.owner = own
                    .find(|other| !other.minimized && !matches!(other.kind, WindowKind::Popup | WindowKind::Tooltip))
                    .map(|other| other.id);
            }
            // A picture of a window holds all that hangs from it.
            let mut owner = info.owner.filter(|_| info.kind != WindowKind::Tooltip);
            for window in below.iter_mut() {
                if owner == Some(window.info.id) {
                    window.surfaces.extend(surfaces.iter());
                    window.popups.extend(element.clone().filter(|_| info.kind == WindowKind::Popup));
                    owner = window.info.owner;
                }
            }
        }
        windows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arranged(surfaces: &[(u32, i32, i32, Rect)]) -> Vec<Window> {
        let app = |pid, front| App {
            pid,
            name: "App".into(),
            app_id: "org.example".into(),
            front,
            regular: true,
            accessory: false,
        };
        let display = |id, x, scale| Display { id, bounds: Rect::new(x, 0.0, 1000.0, 800.0), scale, primary: id == 1 };
        let surface = |&(id, pid, layer, bounds)| Surface { id, pid, title: String::new(), bounds, layer, alpha: 1.0 };
        let scene = Scene {
            apps: vec![app(10, true), app(20, false)],
            displays: vec![display(1, 0.0, 2.0), display(2, -1000.0, 1.0)],
            surfaces: surfaces.iter().map(surface).collect(),
            told: HashMap::new(),
        };
        scene.arrange()
    }

    const LARGE: Rect = Rect::new(100.0, 100.0, 500.0, 400.0);

    #[test]
    fn strips_and_surfaces_with_no_app_are_not_windows() {
        let windows = arranged(&[(1, 99, 0, LARGE), (2, 10, 0, Rect::new(0.0, 0.0, 1000.0, 37.0)), (3, 10, 0, LARGE)]);
        assert_eq!(Vec::from_iter(windows.iter().map(|window| (window.info.id, window.info.focused))), [(3, true)]);
    }

    #[test]
    fn a_menu_belongs_to_its_apps_window_and_is_in_its_picture() {
        let windows = arranged(&[(1, 10, MENU, LARGE), (2, 20, 0, LARGE), (3, 10, 0, LARGE)]);
        assert_eq!((windows[0].info.kind, windows[0].info.owner), (WindowKind::Popup, Some(3)));
        assert_eq!((&windows[1].surfaces, &windows[2].surfaces), (&vec![2], &vec![3, 1]));
    }

    #[test]
    fn a_window_has_the_scale_of_the_display_that_holds_most_of_it() {
        let windows = arranged(&[(1, 10, 0, Rect::new(-400.0, 0.0, 500.0, 400.0)), (2, 10, 0, LARGE)]);
        assert_eq!([windows[0].info.scale, windows[1].info.scale], [1.0, 2.0]);
    }

    #[test]
    fn a_front_app_with_no_window_comes_before_other_apps_windows() {
        let first = &arranged(&[(1, 20, 0, LARGE)])[0].info;
        assert_eq!((first.pid, first.kind, first.focused), (10, WindowKind::Desktop, true));
    }
}

//! What a surface is to a person. Subroles alone mislead: the Caps Lock bubble is an `AXDialog`, and a layer to draw on
//! over the whole screen is an `AXStandardWindow`. `bench/dumps` replays real windows through these rules.
use super::survey::Told;
use crate::protocol::WindowKind::{self, Dialog, Normal, Popup, Tooltip};
use crate::system::{App, Surface};

// Window levels, from CGWindowLevel.h and NSWindow.h.
pub const NORMAL: i32 = 0;
const MODAL_PANEL: i32 = 8;
pub const MENU: i32 = 101;
const TOOLTIP: i32 = 103;

/// Thinner surfaces that no app owns up to are tab strips, shadows and drag handles.
const THINNEST_WINDOW: f64 = 60.0;
/// Up to this thickness, a window with no title bar of an app with no Dock icon is a status bar.
const THICKEST_BAR: f64 = 100.0;

pub fn is_window(kind: WindowKind) -> bool {
    matches!(kind, Normal | Dialog)
}

fn thickness(surface: &Surface) -> f64 {
    surface.bounds.width.min(surface.bounds.height)
}

/// Of a surface that its app says nothing of. `has_tree` is whether the app tells of any window.
pub fn untold(surface: &Surface, has_tree: bool) -> Option<WindowKind> {
    Some(match surface.layer {
        MENU => Popup,
        TOOLTIP => Tooltip,
        _ if thickness(surface) < THINNEST_WINDOW => return None,
        NORMAL if has_tree && surface.title.is_empty() => Popup,
        NORMAL => Normal,
        MODAL_PANEL => Dialog,
        _ => return None,
    })
}

/// An overlay, which is nothing to read or to work, is a `Tooltip`.
pub fn told(app: &App, surface: &Surface, told: &Told) -> Option<WindowKind> {
    let (standard, dialog) = (told.subrole == "AXStandardWindow", told.subrole.ends_with("Dialog"));
    let window = if dialog { Dialog } else { Normal };
    let titled_panel = told.closes && surface.layer <= MODAL_PANEL;
    Some(match surface.layer {
        TOOLTIP => Tooltip,
        _ if told.modal => Dialog,
        _ if told.asks => window,
        NORMAL if told.subrole == "AXUnknown" && told.title.is_empty() && thickness(surface) < THINNEST_WINDOW => {
            return None;
        }
        NORMAL if !app.regular && !told.closes && !dialog && thickness(surface) < THICKEST_BAR => Popup,
        NORMAL if standard || told.main || told.closes || (dialog && told.focused) => window,
        NORMAL if !dialog => Popup,
        _ if told.keyed && (standard || dialog || told.main) => window,
        _ if standard && (titled_panel || (told.closes && told.main)) => Normal,
        // Palettes and inspectors stay above an app's windows, and are never the one meant.
        _ if told.focused || titled_panel => Popup,
        MENU if told.subrole != "AXSystemDialog" => Popup,
        // No click may be aimed through Farthing's own panel.
        _ if app.name == "Farthing" || app.pid as u32 == std::os::unix::process::parent_id() => Popup,
        _ => Tooltip,
    })
}

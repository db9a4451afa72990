//! The system's signals as protocol events.
use crate::ax::Accessibility;
use crate::error::Result;
use crate::geometry::Point;
use crate::input::recorder::Recorder;
use crate::lock;
use crate::progress::Progress;
use crate::protocol::{Change, ErrorCode, Event, InputKind};
use crate::server::emit;
use crate::system::{Display, Element, Signal, System};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// Each notification, the change that it means for its element, and whether the window list changes with it.
const NOTIFICATIONS: &[(&str, Option<Change>, bool)] = &[
    ("AXValueChanged", Some(Change::Value), false),
    ("AXTitleChanged", Some(Change::Name), false),
    ("AXFocusedUIElementChanged", Some(Change::Focus), false),
    ("AXSelectedChildrenChanged", Some(Change::Selection), false),
    ("AXSelectedRowsChanged", Some(Change::Selection), false),
    ("AXSelectedTextChanged", Some(Change::Selection), false),
    ("AXUIElementDestroyed", Some(Change::Destroyed), false),
    ("AXCreated", Some(Change::Children), false),
    ("AXLayoutChanged", Some(Change::Children), false),
    ("AXLiveRegionChanged", Some(Change::Children), false),
    ("AXRowCountChanged", Some(Change::Children), false),
    ("AXRowExpanded", Some(Change::State), false),
    ("AXRowCollapsed", Some(Change::State), false),
    ("AXExpandedChanged", Some(Change::State), false),
    ("AXElementBusyChanged", Some(Change::State), false),
    ("AXLoadComplete", Some(Change::Loaded), false),
    ("AXMoved", Some(Change::Bounds), false),
    ("AXResized", Some(Change::Bounds), false),
    ("AXMenuOpened", Some(Change::Children), true),
    ("AXMenuClosed", Some(Change::Children), true),
    ("AXSheetCreated", Some(Change::Children), true),
    ("AXWindowCreated", None, true),
    ("AXFocusedWindowChanged", None, true),
    ("AXWindowMiniaturized", None, true),
    ("AXWindowDeminiaturized", None, true),
    ("AXApplicationActivated", None, true),
    ("AXApplicationDeactivated", None, true),
];

/// Notifications can be lost and tell nothing of other apps, so the window list is also compared this often.
const POLL: Duration = Duration::from_millis(150);
/// A thrown pointer comes to rest within this many points of the corner.
const CORNER_POINTS: f64 = 3.0;

pub struct Watcher {
    system: Arc<dyn System>,
    ax: Arc<Accessibility>,
    /// Dropping the sender ends the polling.
    polling: Mutex<Option<mpsc::Sender<()>>>,
}

/// A corner stops the pointer. Where two displays meet, it only passes through.
fn in_corner(displays: &[Display], at: Point) -> bool {
    let off_screen = |dx: f64, dy: f64| {
        !displays.iter().any(|display| display.bounds.contains(Point { x: at.x + dx, y: at.y + dy }))
    };
    let reach = [-CORNER_POINTS, CORNER_POINTS];
    !displays.is_empty() && reach.iter().any(|dx| off_screen(*dx, 0.0)) && reach.iter().any(|dy| off_screen(0.0, *dy))
}

impl Watcher {
    pub fn start(
        system: Arc<dyn System>,
        ax: Arc<Accessibility>,
        recorder: Arc<Recorder>,
        signals: Receiver<Signal>,
    ) -> Arc<Self> {
        let watcher = Arc::new(Self { system: system.clone(), ax, polling: Mutex::default() });
        // Placing a notification asks the app, and the user's Stop must never queue behind that.
        let (notify, notifications) = mpsc::channel::<(Element, String)>();
        let relay = watcher.clone();
        thread::spawn(move || notifications.iter().for_each(|(element, name)| relay.relay(&element, &name)));
        thread::spawn(move || {
            let mut cornered = false;
            for signal in signals {
                match signal {
                    Signal::Notification { element, name } => drop(notify.send((element, name))),
                    Signal::Key { at } => emit(Event::Input { kind: InputKind::Key, at }),
                    Signal::Button { at } => emit(Event::Input { kind: InputKind::Button, at }),
                    Signal::Heard(heard) => recorder.tell(heard).into_iter().for_each(emit),
                    Signal::Move { at } => {
                        let before = cornered;
                        cornered = in_corner(&system.displays().unwrap_or_default(), at);
                        if cornered && !before {
                            emit(Event::Input { kind: InputKind::Corner, at });
                        }
                    }
                }
            }
        });
        watcher
    }

    pub fn watch(&self, pid: Option<i32>, progress: &Progress) -> Result<()> {
        *lock(&self.polling) = pid.map(|_| self.poll());
        let names: Vec<&str> = NOTIFICATIONS.iter().map(|(name, ..)| *name).collect();
        match progress.while_launching(|| Ok(self.system.observe(pid, &names)?)) {
            Err(error) if error.code == ErrorCode::NoAccessibility => return Err(error),
            // An app with no tree takes no observer, and its windows are still watched.
            Err(error) => eprintln!("{}", error.message),
            Ok(()) => {}
        }
        if pid.is_none() {
            self.ax.put_back();
        }
        Ok(())
    }

    fn poll(&self) -> mpsc::Sender<()> {
        let (sender, ended) = mpsc::channel();
        let system = self.system.clone();
        let mut before = system.surfaces().ok();
        thread::spawn(move || {
            while ended.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                if !system.trusted() {
                    return emit(Event::Lost { what: "accessibility" });
                }
                let Ok(now) = system.surfaces() else { return emit(Event::Lost { what: "display" }) };
                if before.as_ref() != Some(&now) {
                    emit(Event::Windows);
                }
                before = Some(now);
            }
        });
        sender
    }

    fn relay(&self, element: &Element, name: &str) {
        let Some(&(_, change, windows)) = NOTIFICATIONS.iter().find(|(known, ..)| *known == name) else { return };
        if lock(&self.polling).is_none() {
            return;
        }
        if windows {
            emit(Event::Windows);
        }
        if let Some((handle, change)) = change.and_then(|change| self.ax.place_change(element, change)) {
            emit(Event::Node { handle, change });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;

    #[test]
    fn only_a_corner_that_stops_the_pointer_counts() {
        let displays = [Rect::new(0.0, 0.0, 1440.0, 900.0), Rect::new(-1920.0, 0.0, 1920.0, 1080.0)]
            .map(|bounds| Display { id: 1, bounds, scale: 1.0, primary: false });
        let corner = |x, y| in_corner(&displays, Point { x, y });
        assert!(corner(1439.5, 0.0) && corner(-1920.0, 1079.0));
        assert!(!corner(0.0, 0.0) && !corner(700.0, 0.0) && !corner(1439.0, 400.0));
    }
}

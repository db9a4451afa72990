//! Which part of the helper serves each method.
use crate::ax::Accessibility;
use crate::error::Result;
use crate::geometry::Point;
use crate::input::Input;
use crate::input::recorder::Recorder;
use crate::progress::Progress;
use crate::protocol::{Call, ErrorCode, Grant, PROTOCOL_VERSION};
use crate::system::{Bitmap, Signal, System};
use crate::watch::Watcher;
use crate::windows::Windows;
use crate::{capture, launch, recognize};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

pub struct Answer {
    pub result: Value,
    pub pixels: Vec<u8>,
}

pub struct Helper {
    system: Arc<dyn System>,
    windows: Windows,
    ax: Arc<Accessibility>,
    input: Input,
    recorder: Arc<Recorder>,
    watcher: Arc<Watcher>,
}

fn grant(granted: bool) -> Grant {
    if granted { Grant::Granted } else { Grant::Denied }
}

fn consent(status: i32) -> Result<Grant> {
    match status {
        0 => Ok(Grant::Granted),
        -1743 => Ok(Grant::Denied),
        // The user has not been asked yet, or the app is not running.
        -1744 | -600 => Ok(Grant::Unknown),
        _ => Err(ErrorCode::Failed.because(format!("AEDeterminePermissionToAutomateTarget returned {status}."))),
    }
}

/// Without the grant macOS drops input silently, so all that needs it is refused here, in words.
fn needs_accessibility(call: &Call) -> bool {
    !matches!(
        call,
        Call::Hello {}
            | Call::Permissions {}
            | Call::Automation { .. }
            | Call::Displays {}
            | Call::Apps {}
            | Call::Windows {}
            | Call::Launch { .. }
            | Call::Release { .. }
            | Call::Watch { window: None }
            | Call::WatchInput { on: false }
            | Call::RecordInput { on: false }
            | Call::Capture { .. }
            | Call::Recognize { .. }
            | Call::Pointer {}
            | Call::ReleaseInput {}
    )
}

impl Helper {
    pub fn start(system: Arc<dyn System>, signals: Receiver<Signal>) -> Arc<Self> {
        let ax = Arc::new(Accessibility::new(system.clone()));
        let recorder = Arc::new(Recorder::new(system.clone()));
        Arc::new(Self {
            windows: Windows::new(system.clone()),
            input: Input::new(system.clone()),
            watcher: Watcher::start(system.clone(), ax.clone(), recorder.clone(), signals),
            recorder,
            ax,
            system,
        })
    }

    pub fn finish(&self) {
        self.input.wait();
        self.ax.put_back();
    }

    pub fn serve(&self, call: Call, pixels: Vec<u8>, progress: &Progress) -> Result<Answer> {
        let Self { windows, ax, input, recorder, watcher, .. } = self;
        let system = &*self.system;
        if needs_accessibility(&call) && !system.trusted() {
            let message = "Accessibility is not granted (AXIsProcessTrusted returned false).";
            return Err(ErrorCode::NoAccessibility.because(message));
        }
        progress.check()?;
        let done = |()| json!({});
        let accepted = |accepted: bool| json!({ "accepted": accepted });
        let result = match call {
            Call::Hello {} => json!({ "protocol": PROTOCOL_VERSION, "platform": "darwin", "pid": std::process::id() }),
            Call::Permissions {} => json!({
                "accessibility": grant(system.trusted()),
                "screen": grant(system.may_capture()),
                "ocrLanguages": system.ocr_languages().unwrap_or_default(),
            }),
            Call::Automation { app_id, ask } => json!({ "consent": consent(system.automation(&app_id, ask)?)? }),

            Call::Displays {} => json!({ "displays": system.displays()? }),
            Call::Apps {} => json!({ "apps": system.apps()?.iter().filter(|app| app.regular).collect::<Vec<_>>() }),
            Call::Windows {} => json!({ "windows": windows.list()?.iter().map(|w| &w.info).collect::<Vec<_>>() }),
            Call::Window { window, op } => done(windows.operate(&windows.find(window)?, op, progress)?),
            Call::Launch { app } => json!(launch::launch(system, &app)?),

            Call::Tree { window, budget } => {
                let window = windows.find(window)?;
                json!(progress.while_launching(|| ax.tree(&window, &budget, progress))?)
            }
            Call::Nodes { handles, deep, budget } => json!(ax.nodes(&handles, deep, &budget, progress)?),
            Call::Text { node, max_length } => json!({ "text": ax.text(&node, max_length)? }),
            Call::Selection { node } => json!({ "range": ax.selection(&node)? }),
            Call::Cell { node, row, column } => json!({ "node": ax.cell(&node, row, column)? }),
            Call::HitTest { window, x, y } => {
                json!({ "node": ax.hit_test(windows.find(window)?.info.pid, Point { x, y })? })
            }
            Call::Focused {} => match windows.keyboard()? {
                Some((pid, window)) => json!({ "window": window, "node": ax.focused(pid)? }),
                None => json!({ "window": null, "node": null }),
            },
            Call::Release { handles } => {
                ax.release(&handles);
                done(())
            }

            Call::Perform { node, action } => accepted(ax.perform(&node, &action, progress)?),
            Call::SetValue { node, value } => accepted(ax.set_value(&node, value, progress)?),
            Call::Focus { node } => accepted(ax.focus(&node, progress)?),
            Call::Select { node, add } => accepted(ax.select(&node, add, progress)?),
            Call::SelectText { node, start, end } => accepted(ax.select_text(&node, start, end, progress)?),
            Call::Reveal { node } => accepted(ax.reveal(&node, progress)?),

            Call::Watch { window } => {
                watcher
                    .watch(window.map(|id| windows.find(id)).transpose()?.map(|window| window.info.pid), progress)?;
                json!({ "damage": false })
            }
            Call::WatchInput { on } => done(system.tap_input(on)?),
            Call::RecordInput { on } => json!({ "now": recorder.switch(on)? }),

            Call::Capture { window, rects } => return capture::capture(system, &windows.find(window)?, rects),
            Call::Recognize { width, height, rects, layout, languages } => {
                let image = Bitmap { width, height, bytes: pixels };
                json!({ "results": recognize::recognize(system, &image, &rects, layout, &languages, progress)? })
            }

            Call::Pointer {} => {
                let Point { x, y } = system.pointer()?;
                json!({ "x": x, "y": y, "userIdleMs": input.user_idle().map(|idle| idle.as_millis() as u64) })
            }
            Call::MovePointer(at) => done(input.gesture(progress).move_to(at)?),
            Call::Click { x, y, button, count, modifiers } => {
                windows.check_no_overlay_takes(Point { x, y })?;
                done(input.gesture(progress).click(Point { x, y }, button, count, &modifiers)?)
            }
            Call::Drag { from, to } => {
                windows.check_no_overlay_takes(from)?;
                done(input.gesture(progress).drag(from, to)?)
            }
            Call::Scroll { x, y, dx, dy } => done(input.gesture(progress).scroll(Point { x, y }, dx, dy)?),
            Call::Chord { key, modifiers } => done(input.gesture(progress).chord(&key, &modifiers)?),
            Call::TypeText { text } => done(input.gesture(progress).type_text(&text)?),
            Call::ReleaseInput {} => done(input.gesture(progress).release_all()?),
        };
        Ok(Answer { result, pixels: Vec::new() })
    }
}

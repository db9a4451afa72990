//! Pointer and keyboard input, one gesture at a time.
mod idle;
mod keys;
pub mod recorder;

use crate::error::Result;
use crate::geometry::Point;
use crate::lock;
use crate::progress::Progress;
use crate::protocol::{Button, ErrorCode, Modifier};
use crate::system::{InputEvent, System};
use idle::Idle;
use keys::Stroke;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Events posted back to back are merged or dropped on their way to the app.
const BETWEEN_EVENTS: Duration = Duration::from_millis(3);
/// Hover effects, and the start and end of a drag, need the pointer to have rested.
const HOVER: Duration = Duration::from_millis(20);
const DRAG_REST: Duration = Duration::from_millis(120);
/// Apps start a drag only after several moves with the button down.
const DRAG_STEPS: u8 = 12;
const LINES_PER_NOTCH: f64 = 3.0;
/// No app tells more clicks apart.
const MAX_CLICKS: u8 = 3;
/// More is a caller that counted in pixels.
const MAX_NOTCHES: f64 = 1000.0;

pub struct Input {
    system: Arc<dyn System>,
    turn: Mutex<()>,
    idle: Mutex<Idle>,
}

impl Input {
    pub fn new(system: Arc<dyn System>) -> Self {
        Self { system, turn: Mutex::default(), idle: Mutex::default() }
    }

    pub fn gesture<'a>(&'a self, progress: &'a Progress) -> Gesture<'a> {
        let turn = lock(&self.turn);
        self.user_idle();
        Gesture { input: self, progress, releases: Vec::new(), flags: 0, _turn: turn }
    }

    /// Returns once no gesture holds anything.
    pub fn wait(&self) {
        drop(lock(&self.turn));
    }

    pub fn user_idle(&self) -> Option<Duration> {
        let system_idle = self.system.idle();
        lock(&self.idle).update(Instant::now(), system_idle)
    }

    fn post(&self, event: &InputEvent) -> Result<()> {
        self.system.post(event)?;
        lock(&self.idle).posted(Instant::now());
        std::thread::sleep(BETWEEN_EVENTS);
        Ok(())
    }
}

/// However a gesture ends, dropping it lets go of what it pressed.
pub struct Gesture<'a> {
    input: &'a Input,
    progress: &'a Progress,
    /// For each thing held, the event that lets go of it and the flags that hold afterwards.
    releases: Vec<(InputEvent, u64)>,
    flags: u64,
    _turn: MutexGuard<'a, ()>,
}

impl Drop for Gesture<'_> {
    fn drop(&mut self) {
        while !self.releases.is_empty() {
            let _ = self.release();
        }
    }
}

impl Gesture<'_> {
    fn post(&self, event: InputEvent) -> Result<()> {
        self.progress.check()?;
        self.input.post(&event)
    }

    fn press(&mut self, event: impl Fn(bool) -> InputEvent) -> Result<()> {
        self.post(event(true))?;
        self.releases.push((event(false), self.flags));
        Ok(())
    }

    fn release(&mut self) -> Result<()> {
        let Some((event, flags)) = self.releases.pop() else { return Ok(()) };
        self.flags = flags;
        self.input.post(&event)
    }

    fn hold(&mut self, modifier: Modifier) -> Result<()> {
        let ((code, bit), before) = (keys::modifier_key(modifier), self.flags);
        if before & bit == 0 {
            self.press(|down| InputEvent::Key { code, down, flags: before | if down { bit } else { 0 }, text: None })?;
            self.flags |= bit;
        }
        Ok(())
    }

    fn strike(&mut self, stroke: Stroke, text: Option<&str>) -> Result<()> {
        let held = self.releases.len();
        if stroke.shift {
            self.hold(Modifier::Shift)?;
        }
        // The system keeps the flags of the last event, so an arrow that went up with its own would leave Fn stuck.
        let modifiers = self.flags;
        let flags = |down| modifiers | if down { stroke.flags } else { 0 };
        self.press(|down| InputEvent::Key {
            code: stroke.code,
            down,
            flags: flags(down),
            text: text.map(String::from),
        })?;
        while self.releases.len() > held {
            self.release()?;
        }
        Ok(())
    }

    /// The system would move such a point to the nearest edge, and click whatever is there.
    fn check_on_screen(&self, at: Point) -> Result<()> {
        if self.input.system.displays()?.iter().any(|display| display.bounds.contains(at)) {
            return Ok(());
        }
        Err(ErrorCode::BadRequest.because(format!("The point {},{} is off the screen.", at.x, at.y)))
    }

    pub fn move_to(&self, at: Point) -> Result<()> {
        self.check_on_screen(at)?;
        self.post(InputEvent::Move { at })?;
        self.progress.pause(HOVER)
    }

    pub fn click(mut self, at: Point, button: Button, count: u8, modifiers: &[Modifier]) -> Result<()> {
        if !(1..=MAX_CLICKS).contains(&count) {
            return Err(
                ErrorCode::BadRequest.because(format!("A click's count is from 1 to {MAX_CLICKS}, not {count}."))
            );
        }
        self.move_to(at)?;
        modifiers.iter().try_for_each(|modifier| self.hold(*modifier))?;
        let flags = self.flags;
        for clicks in 1..=count {
            self.press(|down| InputEvent::Button { at, button, down, clicks, flags })?;
            self.release()?;
        }
        Ok(())
    }

    /// A drag that is stopped lets go where it began, so that nothing is dropped half-way.
    pub fn drag(mut self, from: Point, to: Point) -> Result<()> {
        let button = |at, down| InputEvent::Button { at, button: Button::Left, down, clicks: 1, flags: 0 };
        self.check_on_screen(to)?;
        self.move_to(from)?;
        self.press(|down| button(from, down))?;
        self.releases.push((InputEvent::Drag { at: from }, 0));
        self.progress.pause(DRAG_REST)?;
        for step in 1..=DRAG_STEPS {
            let share = f64::from(step) / f64::from(DRAG_STEPS);
            let at = Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
            self.post(InputEvent::Drag { at })?;
            self.progress.pause(if step == DRAG_STEPS { DRAG_REST } else { HOVER })?;
        }
        self.releases = vec![(button(to, false), 0)];
        self.release()
    }

    /// A notch at a time, since apps misread an event of more than ten lines.
    pub fn scroll(self, at: Point, dx: f64, dy: f64) -> Result<()> {
        let notches = dx.abs().max(dy.abs());
        if notches > MAX_NOTCHES {
            return Err(ErrorCode::BadRequest.because(format!("One scroll is at most {MAX_NOTCHES} notches.")));
        }
        self.move_to(at)?;
        for notch in 0..notches.ceil() as u32 {
            let lines = |notches: f64| {
                let share = (notches.abs() - f64::from(notch)).clamp(0.0, 1.0);
                (-notches.signum() * share * LINES_PER_NOTCH).round() as i32
            };
            self.post(InputEvent::Wheel { at, vertical: lines(dy), horizontal: lines(dx) })?;
        }
        Ok(())
    }

    pub fn chord(mut self, key: &str, modifiers: &[Modifier]) -> Result<()> {
        let stroke = match keys::named(key) {
            Some(stroke) => stroke,
            None if key.chars().count() != 1 => {
                return Err(ErrorCode::BadRequest.because(format!("No key is called '{key}'.")));
            }
            None if modifiers.is_empty() => return self.type_text(key),
            None => keys::shortcut(&self.input.system.layout()?, key, modifiers.contains(&Modifier::Meta))
                .ok_or_else(|| ErrorCode::Unsupported.because(format!("The keyboard layout has no '{key}' key.")))?,
        };
        modifiers.iter().try_for_each(|modifier| self.hold(*modifier))?;
        self.strike(stroke, None)
    }

    /// Each event carries its text, and the real key where there is one, for apps that read only the key code.
    pub fn type_text(mut self, text: &str) -> Result<()> {
        if text.contains(|one: char| one.is_control() && !matches!(one, '\n' | '\r' | '\t')) {
            return Err(ErrorCode::BadRequest.because("The text holds a control character."));
        }
        let layout = self.input.system.layout().unwrap_or_default();
        keys::chunks(text).iter().try_for_each(|chunk| match chunk.as_str() {
            "\n" | "\r" => self.strike(Stroke { code: keys::RETURN, ..Stroke::default() }, None),
            "\t" => self.strike(Stroke { code: keys::TAB, ..Stroke::default() }, None),
            _ => self.strike(keys::typing(&layout, chunk).unwrap_or_default(), Some(chunk)),
        })
    }

    /// A helper that died left no record, so the system is asked what is down.
    pub fn release_all(self) -> Result<()> {
        let system = &self.input.system;
        let held = system.held();
        for code in held.keys.into_iter().filter(|code| *code != keys::CAPS_LOCK) {
            self.input.post(&InputEvent::Key { code, down: false, flags: 0, text: None })?;
        }
        for button in held.buttons {
            self.input.post(&InputEvent::Button { at: system.pointer()?, button, down: false, clicks: 1, flags: 0 })?;
        }
        Ok(())
    }
}

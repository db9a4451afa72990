//! The keys and buttons of a demonstration, as protocol events.
use super::keys;
use crate::error::Result;
use crate::protocol::{ErrorCode, Event, Modifier};
use crate::system::{Heard, Press, System};
use std::sync::Arc;
use std::time::Instant;

const MODIFIERS: [Modifier; 4] = [Modifier::Control, Modifier::Alt, Modifier::Shift, Modifier::Meta];

pub struct Recorder {
    system: Arc<dyn System>,
    /// The zero of the clock that events are timed by.
    epoch: Instant,
}

impl Recorder {
    pub fn new(system: Arc<dyn System>) -> Self {
        Self { system, epoch: Instant::now() }
    }

    fn milliseconds(&self, time: Instant) -> f64 {
        time.duration_since(self.epoch).as_secs_f64() * 1000.0
    }

    /// Answers with the time, which is before every event that follows and after every one that went before.
    pub fn switch(&self, on: bool) -> Result<f64> {
        // Without the grant the tap can still be made, and then hears no keys.
        if on && !self.system.may_listen() {
            return Err(ErrorCode::Refused.because(
                "Input Monitoring is not allowed. Allow Farthing in System Settings, Privacy & Security, Input Monitoring.",
            ));
        }
        let before = Instant::now();
        self.system.tap_presses(on)?;
        Ok(self.milliseconds(if on { before } else { Instant::now() }))
    }

    pub fn tell(&self, Heard { press, flags, secure, time }: Heard) -> Option<Event> {
        if secure {
            return None;
        }
        let modifiers: Vec<_> = MODIFIERS.into_iter().filter(|one| flags & keys::modifier_key(*one).1 != 0).collect();
        let time = self.milliseconds(time);
        Some(match press {
            Press::Button { button, down, at } => Event::Button { button, down, at, modifiers, time },
            Press::Key { code, text } => Event::Key { key: self.key(code, text, &modifiers)?, modifiers, time },
        })
    }

    fn key(&self, code: u16, text: String, modifiers: &[Modifier]) -> Option<String> {
        let command = modifiers.contains(&Modifier::Meta);
        keys::name_of(code).or_else(|| {
            // Under Control a key types a control character, and a shortcut is named without its Shift.
            let character = if command || modifiers.contains(&Modifier::Control) {
                keys::in_shortcut(&self.system.layout().ok()?, code, command)?
            } else {
                text
            };
            Some(character).filter(|character| !character.is_empty() && !character.contains(char::is_control))
        })
    }
}

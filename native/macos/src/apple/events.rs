//! Posting Quartz events, and the state of the keyboard and the pointer.
use super::{null_from, values};
use crate::error::Result;
use crate::geometry::Point;
use crate::protocol::Button;
use crate::system::{Held, InputEvent};
use objc2_core_foundation::{CFRetained, CGPoint};
use objc2_core_graphics::{
    CGEvent, CGEventField, CGEventFlags, CGEventSource, CGEventSourceStateID, CGEventTapLocation, CGEventType,
    CGMouseButton, CGScrollEventUnit,
};
use std::time::Duration;

/// Marks the events of any Farthing helper, so that the watch can pass over them.
pub const OURS: i64 = i64::from_be_bytes(*b"Farthing");
/// `kCGAnyInputEventType`, a macro that the bindings lack.
const ANY_INPUT: CGEventType = CGEventType(u32::MAX);
const KEY_CODES: u16 = 128;
const SESSION: CGEventSourceStateID = CGEventSourceStateID::CombinedSessionState;

fn create(event: &InputEvent, source: Option<&CGEventSource>) -> Result<(CFRetained<CGEvent>, u64)> {
    let mouse = |kind, at: &Point, button| {
        CGEvent::new_mouse_event(source, kind, CGPoint::new(at.x, at.y), button)
            .ok_or_else(|| null_from("CGEventCreateMouseEvent"))
    };
    Ok(match event {
        InputEvent::Move { at } => (mouse(CGEventType::MouseMoved, at, CGMouseButton::Left)?, 0),
        InputEvent::Drag { at } => (mouse(CGEventType::LeftMouseDragged, at, CGMouseButton::Left)?, 0),
        InputEvent::Button { at, button, down, clicks, flags } => {
            let created = match (button, down) {
                (Button::Left, true) => mouse(CGEventType::LeftMouseDown, at, CGMouseButton::Left),
                (Button::Left, false) => mouse(CGEventType::LeftMouseUp, at, CGMouseButton::Left),
                (Button::Right, true) => mouse(CGEventType::RightMouseDown, at, CGMouseButton::Right),
                (Button::Right, false) => mouse(CGEventType::RightMouseUp, at, CGMouseButton::Right),
            }?;
            CGEvent::set_integer_value_field(Some(&created), CGEventField::MouseEventClickState, (*clicks).into());
            (created, *flags)
        }
        InputEvent::Wheel { at, vertical, horizontal } => {
            let created =
                CGEvent::new_scroll_wheel_event2(source, CGScrollEventUnit::Line, 2, *vertical, *horizontal, 0)
                    .ok_or_else(|| null_from("CGEventCreateScrollWheelEvent2"))?;
            CGEvent::set_location(Some(&created), CGPoint::new(at.x, at.y));
            (created, 0)
        }
        InputEvent::Key { code, down, flags, text } => {
            let created = CGEvent::new_keyboard_event(source, *code, *down)
                .ok_or_else(|| null_from("CGEventCreateKeyboardEvent"))?;
            if let Some(text) = text {
                let units: Vec<u16> = text.encode_utf16().collect();
                // SAFETY: the length is the buffer's, which is copied.
                unsafe { CGEvent::keyboard_set_unicode_string(Some(&created), units.len() as _, units.as_ptr()) };
            }
            (created, *flags)
        }
    })
}

pub fn post(event: &InputEvent) -> Result<()> {
    let source =
        CGEventSource::new(CGEventSourceStateID::HIDSystemState).ok_or_else(|| null_from("CGEventSourceCreate"))?;
    // By default a posted event can mute the user's own for a quarter of a second, and theirs may be Stop.
    CGEventSource::set_local_events_suppression_interval(Some(&source), 0.0);
    let (created, flags) = create(event, Some(&source))?;
    // Always set, or the event would take on modifiers that the user is holding.
    CGEvent::set_flags(Some(&created), CGEventFlags::from_bits_retain(flags));
    CGEvent::set_integer_value_field(Some(&created), CGEventField::EventSourceUserData, OURS);
    CGEvent::post(CGEventTapLocation::HIDEventTap, Some(&created));
    Ok(())
}

pub fn pointer() -> Result<Point> {
    let event = CGEvent::new(None).ok_or_else(|| null_from("CGEventCreate"))?;
    Ok(values::point(CGEvent::location(Some(&event))))
}

pub fn held() -> Held {
    let buttons = [(Button::Left, CGMouseButton::Left), (Button::Right, CGMouseButton::Right)];
    Held {
        keys: (0..KEY_CODES).filter(|code| CGEventSource::key_state(SESSION, *code)).collect(),
        buttons: buttons
            .iter()
            .filter(|(_, own)| CGEventSource::button_state(SESSION, *own))
            .map(|pair| pair.0)
            .collect(),
    }
}

pub fn idle() -> Duration {
    let seconds = CGEventSource::seconds_since_last_event_type(CGEventSourceStateID::HIDSystemState, ANY_INPUT);
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

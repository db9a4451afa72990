//! Key names and characters as virtual key codes, which name places on the keyboard and not letters.
use crate::protocol::Modifier;
use crate::system::LayoutKey;

pub const RETURN: u16 = 36;
const KEYPAD_ENTER: u16 = 76;
pub const TAB: u16 = 48;
pub const CAPS_LOCK: u16 = 57;

/// `CGEventFlags` that real arrow, function and navigation keys carry. System shortcuts do not match without them.
const FUNCTION: u64 = 0x80_0000;
const ARROW: u64 = FUNCTION | 0x20_0000;

const NAMED: &[(&str, u16, u64)] = &[
    ("Enter", RETURN, 0),
    ("Enter", KEYPAD_ENTER, 0),
    ("Tab", TAB, 0),
    (" ", 49, 0),
    ("Space", 49, 0),
    ("Backspace", 51, 0),
    ("Escape", 53, 0),
    ("ContextMenu", 110, 0),
    ("Insert", 114, FUNCTION),
    ("Home", 115, FUNCTION),
    ("PageUp", 116, FUNCTION),
    ("Delete", 117, FUNCTION),
    ("End", 119, FUNCTION),
    ("PageDown", 121, FUNCTION),
    ("ArrowLeft", 123, ARROW),
    ("ArrowRight", 124, ARROW),
    ("ArrowDown", 125, ARROW),
    ("ArrowUp", 126, ARROW),
];
const FUNCTION_KEYS: [u16; 20] =
    [122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90];
/// The keypad repeats characters of the main block, and shortcuts tell the two apart.
const FIRST_KEYPAD_CODE: u16 = 65;

/// `CGEventKeyboardSetUnicodeString` drops what comes after this many UTF-16 units.
const MAX_EVENT_UNITS: usize = 20;
const JOINER: char = '\u{200d}';

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Stroke {
    pub code: u16,
    pub shift: bool,
    pub flags: u64,
}

/// A modifier's key code and its bit in `CGEventFlags`.
pub fn modifier_key(modifier: Modifier) -> (u16, u64) {
    match modifier {
        Modifier::Shift => (56, 0x2_0000),
        Modifier::Control => (59, 0x4_0000),
        Modifier::Alt => (58, 0x8_0000),
        Modifier::Meta => (55, 0x10_0000),
    }
}

pub fn named(key: &str) -> Option<Stroke> {
    let listed = NAMED.iter().find(|(name, ..)| *name == key).map(|&(_, code, flags)| (code, flags));
    let function =
        || Some((*FUNCTION_KEYS.get(key.strip_prefix('F')?.parse::<usize>().ok()?.checked_sub(1)?)?, FUNCTION));
    listed.or_else(function).map(|(code, flags)| Stroke { code, shift: false, flags })
}

/// The reverse of `named`.
pub fn name_of(code: u16) -> Option<String> {
    let listed = NAMED.iter().find(|(_, own, _)| *own == code).map(|(name, ..)| name.to_string());
    listed.or_else(|| Some(format!("F{}", FUNCTION_KEYS.iter().position(|own| *own == code)? + 1)))
}

fn find(layout: &[LayoutKey], shift: bool, fits: impl Fn(&LayoutKey) -> bool) -> Option<Stroke> {
    let key = layout.iter().find(|key| key.code < FIRST_KEYPAD_CODE && fits(key))?;
    Some(Stroke { code: key.code, shift, flags: 0 })
}

/// The key that types this text.
pub fn typing(layout: &[LayoutKey], text: &str) -> Option<Stroke> {
    find(layout, false, |key| key.plain == text).or_else(|| find(layout, true, |key| key.shifted == text))
}

/// The key of a shortcut. Under Command a Cyrillic layout turns Latin, and "Dvorak - QWERTY ⌘" turns QWERTY.
pub fn shortcut(layout: &[LayoutKey], character: &str, command: bool) -> Option<Stroke> {
    let character = character.to_lowercase();
    let under_command = find(layout, false, |key| key.command == character);
    if command {
        under_command.or_else(|| typing(layout, &character))
    } else {
        typing(layout, &character).or(under_command)
    }
}

/// The reverse of `shortcut`. A Cyrillic layout's Control shortcuts go by its Latin letters too.
pub fn in_shortcut(layout: &[LayoutKey], code: u16, command: bool) -> Option<String> {
    let key = layout.iter().find(|key| key.code == code)?;
    Some(if command || !key.plain.is_ascii() { key.command.clone() } else { key.plain.clone() })
}

fn extends(character: char) -> bool {
    // Combining marks, variation selectors, the keycap, skin tones, and the tags of a flag.
    matches!(character, JOINER | '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}' | '\u{20e3}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}')
}

/// One character for each event, with what joins it, since some apps read only the first of several.
pub fn chunks(text: &str) -> Vec<String> {
    let mut chunks: Vec<String> = Vec::new();
    for character in text.replace("\r\n", "\n").chars() {
        match chunks.last_mut() {
            Some(last)
                if (extends(character) || last.ends_with(JOINER))
                    && !character.is_control()
                    && !last.starts_with(char::is_control)
                    && last.encode_utf16().count() + character.len_utf16() <= MAX_EVENT_UNITS =>
            {
                last.push(character)
            }
            _ => chunks.push(character.into()),
        }
    }
    chunks
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(keys: &[(u16, &str, &str, &str)]) -> Vec<LayoutKey> {
        let key = |&(code, plain, shifted, command): &(u16, &str, &str, &str)| LayoutKey {
            code,
            plain: plain.into(),
            shifted: shifted.into(),
            command: command.into(),
        };
        keys.iter().map(key).collect()
    }

    #[test]
    fn select_all_on_a_french_keyboard_is_not_quit() {
        let azerty = layout(&[(0, "q", "Q", "q"), (12, "a", "A", "a")]);
        assert_eq!(shortcut(&azerty, "a", true).unwrap().code, 12);
    }

    #[test]
    fn a_digit_on_a_french_keyboard_takes_shift_and_not_the_keypad() {
        let azerty = layout(&[(83, "1", "1", "1"), (18, "&", "1", "&")]);
        assert_eq!(typing(&azerty, "1"), Some(Stroke { code: 18, shift: true, flags: 0 }));
    }

    #[test]
    fn shortcuts_follow_the_layout_that_command_switches_to() {
        let russian = layout(&[(8, "с", "С", "c")]);
        assert_eq!([true, false].map(|command| shortcut(&russian, "C", command).unwrap().code), [8, 8]);
        let dvorak_qwerty = layout(&[(8, "j", "J", "c"), (34, "c", "C", "i")]);
        assert_eq!([true, false].map(|command| shortcut(&dvorak_qwerty, "c", command).unwrap().code), [8, 34]);
    }

    #[test]
    fn a_shortcut_that_was_heard_is_named_as_it_would_be_sent() {
        let keys = layout(&[(8, "с", "С", "c"), (34, "c", "C", "i")]);
        let heard = [(8, true), (8, false), (34, true), (34, false)];
        assert_eq!(heard.map(|(code, command)| in_shortcut(&keys, code, command).unwrap()), ["c", "c", "i", "c"]);
    }

    #[test]
    fn function_keys_run_from_one_to_twenty() {
        let codes = ["F0", "F2", "F20", "F21", "F"].map(|name| named(name).map(|stroke| stroke.code));
        assert_eq!(codes, [None, Some(120), Some(90), None, None]);
    }

    #[test]
    fn a_joined_emoji_or_an_accent_stays_in_one_event() {
        assert_eq!(chunks("e\u{301}👩‍👩‍👧\r\n!"), ["e\u{301}", "👩‍👩‍👧", "\n", "!"]);
    }

    #[test]
    fn no_event_is_longer_than_the_system_takes_and_nothing_is_lost() {
        let text = "😀\u{200d}".repeat(30);
        assert!(chunks(&text).iter().all(|chunk| chunk.encode_utf16().count() <= MAX_EVENT_UNITS));
        assert_eq!(chunks(&text).concat(), text);
    }
}

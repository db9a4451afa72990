//! An element's attributes as a protocol node.
use super::attributes::{Attributes, POSITION, SIZE};
use crate::protocol::{MAX_NODE_TEXT, Node, Range, Selection, State};
use crate::system::Value;

/// Safe to ask of any element: no value, which may be a password, and no children, which may be a million rows.
pub const COMMON: &[&str] = &[
    "AXRole",
    "AXSubrole",
    "AXTitle",
    "AXDescription",
    "AXHelp",
    "AXTitleUIElement",
    "AXEnabled",
    "AXFocused",
    "AXSelected",
    "AXIdentifier",
    POSITION,
    SIZE,
];

const WEB: &[&str] = &[
    "AXURL",
    "AXDOMIdentifier",
    "AXDOMClassList",
    "AXHasPopup",
    "AXExpanded",
    "AXRequired",
    "AXInvalid",
    "AXElementBusy",
    "AXKeyShortcutsValue",
];

/// These are named by what they are: a window's three buttons have no title.
const TITLE_BAR_BUTTONS: &[&str] = &["AXCloseButton", "AXMinimizeButton", "AXZoomButton", "AXFullScreenButton"];
/// Longer addresses are `data:` pictures.
const MAX_ATTRIBUTE_TEXT: usize = 2000;

pub fn is_field(role: &str) -> bool {
    matches!(role, "AXTextField" | "AXTextArea" | "AXComboBox" | "AXSearchField" | "AXSecureTextField")
}

/// What else is worth asking, once the role is known.
pub fn details(common: &Attributes, in_page: bool) -> Vec<&'static str> {
    let by_role: &[&str] = match common.role() {
        "AXMenuItem" if in_page => &["AXMenuItemMarkChar"],
        "AXMenuItem" => return vec!["AXMenuItemMarkChar", "AXMenuItemCmdChar", "AXMenuItemCmdModifiers"],
        "AXWindow" | "AXSheet" => return vec!["AXModal", "AXDefaultButton", "AXDocument"],
        "AXSlider" | "AXIncrementor" | "AXScrollBar" | "AXProgressIndicator" | "AXLevelIndicator" => {
            &["AXMinValue", "AXMaxValue", "AXValueIncrement", "AXValueDescription", "AXOrientation"]
        }
        "AXRow" => &["AXIndex", "AXDisclosing", "AXDisclosureLevel"],
        "AXCell" => &["AXRowIndexRange", "AXColumnIndexRange"],
        "AXButton" => &["AXRoleDescription"],
        role if is_field(role) => &["AXPlaceholderValue", "AXAutocompleteValue", "AXValueAutofillType"],
        _ => &[],
    };
    let value: &[&str] = if common.is_secure() { &[] } else { &["AXValue"] };
    let selects =
        is_field(common.role()) && !common.is_secure() && (common.is("AXFocused") || common.role() == "AXTextArea");
    let selection: &[&str] = if selects { &["AXSelectedText", "AXSelectedTextRange"] } else { &[] };
    [value, selection, by_role, WEB].concat()
}

/// The first `units` UTF-16 units, which is how the host counts, and never half a character.
pub fn shortened(text: &str, units: usize) -> String {
    let mut used = 0;
    text.chars()
        .take_while(|character| {
            used += character.len_utf16();
            used <= units
        })
        .collect()
}

/// What is known of an element from the elements around it.
#[derive(Default)]
pub struct Setting {
    pub showing: bool,
    pub aria_role: &'static str,
    /// Its parent is a list or a grid of icons.
    pub listed: bool,
    pub default: bool,
    pub writable: bool,
    /// The text of its title element.
    pub label: String,
}

fn states(of: &Attributes, setting: &Setting) -> Vec<State> {
    let (role, subrole) = (of.role(), of.subrole());
    let (field, tab) = (is_field(role), subrole == "AXTabButton");
    let (on, mixed) = (of.number("AXValue") == Some(1.0), of.number("AXValue") == Some(2.0));
    // A page's menu entries all have a value, which is 0 for those that cannot be ticked too.
    let toggle = (matches!(role, "AXCheckBox" | "AXRadioButton" | "AXSwitch") && !tab)
        || (role == "AXMenuItem" && (on || mixed));
    let option = setting.aria_role == "option";
    let mark = of.text("AXMenuItemMarkChar");
    let triangle = role == "AXDisclosureTriangle";
    // Web engines give every element an AXExpanded and an AXSelected, so that having one means nothing.
    let expanded = of.is("AXExpanded") || of.is("AXDisclosing") || (triangle && on);
    let selectable = role == "AXRow" || tab || setting.listed || option;
    let selected = (of.is("AXSelected") && (option || !matches!(role, "AXMenuItem" | "AXMenuBarItem"))) || (tab && on);
    let popup = matches!(role, "AXPopUpButton" | "AXMenuButton" | "AXComboBox" | "AXMenuBarItem");
    [
        (State::Showing, setting.showing),
        (State::Disabled, of.flag("AXEnabled") == Some(false)),
        (State::Focusable, field || of.is("AXFocused")),
        (State::Focused, of.is("AXFocused")),
        (State::Editable, field && setting.writable),
        (State::Readonly, field && !setting.writable),
        (State::Multiline, role == "AXTextArea"),
        (State::Secure, of.is_secure()),
        (State::Checkable, toggle || !mark.is_empty()),
        (State::Checked, (toggle && on) || !matches!(mark, "" | "-")),
        (State::Mixed, (toggle && mixed) || mark == "-"),
        (State::Pressed, matches!(subrole, "AXToggle" | "AXToggleButton") && on),
        (State::Selectable, selectable),
        (State::Selected, selected),
        (State::Expandable, expanded || triangle),
        (State::Expanded, expanded),
        (State::Haspopup, popup || of.is("AXHasPopup")),
        (State::Modal, role == "AXSheet" || of.is("AXModal") || subrole == "AXApplicationAlertDialog"),
        (State::Busy, of.is("AXElementBusy")),
        (State::Required, of.is("AXRequired")),
        (State::Invalid, !matches!(of.text("AXInvalid"), "" | "false")),
        (State::Default, setting.default),
        (State::Vertical, of.text("AXOrientation") == "AXVerticalOrientation"),
    ]
    .into_iter()
    .filter_map(|(state, holds)| holds.then_some(state))
    .collect()
}

/// Command is implied by a menu item's modifier mask, unless its fourth bit says otherwise.
fn shortcut(of: &Attributes) -> String {
    let key = of.text("AXMenuItemCmdChar");
    // Arrows and function keys come as control or private-use characters.
    if key.is_empty() || key.starts_with(|first: char| first.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&first))
    {
        return String::new();
    }
    let mask = of.number("AXMenuItemCmdModifiers").unwrap_or(0.0) as u8 ^ 8;
    let held = [(4, "Control+"), (2, "Alt+"), (1, "Shift+"), (8, "Meta+")];
    held.iter().filter(|(bit, _)| mask & bit != 0).map(|(_, name)| *name).chain([key]).collect()
}

/// What Safari offers to fill a field with, as HTML's `autocomplete` names it. Its `credentials` is left out, which a
/// user name has too.
fn autofill(of: &Attributes) -> &'static str {
    match of.text("AXValueAutofillType") {
        "credit card" => "cc-number",
        "strong password" => "new-password",
        _ => "",
    }
}

fn attributes(of: &Attributes, setting: &Setting) -> impl Iterator<Item = (&'static str, String)> {
    let first =
        |names: &[&str]| names.iter().map(|name| of.text(name)).find(|text| !text.is_empty()).unwrap_or("").into();
    let count = |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
    let start = |name| if let Value::Range { location, .. } = of.get(name) { Some(*location as f64) } else { None };
    let keys = Some(shortcut(of)).filter(|keys| !keys.is_empty());
    let classes = match of.get("AXDOMClassList") {
        Value::List(classes) => classes.as_slice(),
        _ => &[],
    };
    let classes: Vec<&str> = classes
        .iter()
        .filter_map(|class| if let Value::Text(text) = class { Some(text.as_str()) } else { None })
        .collect();
    // AppKit makes up identifiers like `_NS:42`, which change between launches.
    let id: String = first(&["AXDOMIdentifier", "AXIdentifier"]);
    let level = match of.role() {
        "AXHeading" => of.number("AXValue"),
        _ => of.number("AXDisclosureLevel").map(|level| level + 1.0),
    };
    [
        ("placeholder", first(&["AXPlaceholderValue"])),
        (if of.role() == "AXImage" { "src" } else { "url" }, first(&["AXURL", "AXDocument"])),
        ("id", if id.starts_with("_NS:") { String::new() } else { id }),
        ("class", classes.join(" ")),
        ("autocomplete", format!("{} {}", of.text("AXAutocompleteValue"), autofill(of)).trim().into()),
        ("aria-role", setting.aria_role.into()),
        ("shortcut", keys.unwrap_or_else(|| first(&["AXKeyShortcutsValue"]))),
        ("level", count(level)),
        ("row", count(of.number("AXIndex").or(start("AXRowIndexRange")))),
        ("column", count(start("AXColumnIndexRange"))),
        ("value-text", first(&["AXValueDescription"])),
    ]
    .into_iter()
    .filter(|(_, text)| !text.is_empty())
    .map(|(name, text)| (name, shortened(&text, MAX_ATTRIBUTE_TEXT)))
}

fn range(of: &Attributes) -> Option<Range> {
    let now = of.number("AXValue")?;
    let (min, max) = match of.role() {
        "AXScrollBar" => (0.0, 1.0),
        _ => (of.number("AXMinValue")?, of.number("AXMaxValue")?),
    };
    Some(Range { min, max, now, step: of.number("AXValueIncrement").unwrap_or(0.0) })
}

/// All of a node but its handles and actions.
pub fn describe(of: &Attributes, setting: &Setting) -> Node {
    let some = |text: &str| (!text.trim().is_empty()).then(|| shortened(text, MAX_NODE_TEXT));
    let kind = if TITLE_BAR_BUTTONS.contains(&of.subrole()) { of.text("AXRoleDescription") } else { "" };
    let own_text = if matches!(of.role(), "AXStaticText" | "AXMenuItem") { of.text("AXValue") } else { "" };
    let names = [
        own_text,
        of.text("AXTitle"),
        of.text("AXDescription"),
        &setting.label,
        of.text("AXPlaceholderValue"),
        kind,
        of.text("AXHelp"),
    ];
    let name = names.into_iter().find_map(some).unwrap_or_default();
    let value = match of.get("AXValue") {
        Value::Text(text) if own_text.is_empty() && (is_field(of.role()) || !text.is_empty()) => {
            Some(shortened(text, MAX_NODE_TEXT))
        }
        Value::Number(number) if is_field(of.role()) => Some(number.to_string()),
        _ => None,
    };
    Node {
        role: some(of.role()).unwrap_or("AXUnknown".into()),
        subrole: some(of.subrole()),
        description: ["AXDescription", "AXHelp"].iter().filter_map(|key| some(of.text(key))).find(|text| *text != name),
        name,
        value,
        characters: Some(of.text("AXValue").chars().count()).filter(|count| *count > MAX_NODE_TEXT),
        selection: some(of.text("AXSelectedText")).map(|text| Selection { text, from: None, format: Vec::new() }),
        range: range(of),
        states: states(of, setting),
        bounds: of.bounds(),
        attributes: attributes(of, setting).collect(),
        ..Node::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(texts: &[(&'static str, &str)], numbers: &[(&'static str, f64)]) -> Attributes {
        let texts = texts.iter().map(|(name, text)| (*name, Value::Text(text.to_string())));
        Attributes(texts.chain(numbers.iter().map(|(name, number)| (*name, Value::Number(*number)))).collect())
    }

    #[test]
    fn a_name_falls_back_from_title_to_description_to_label_to_placeholder_to_help() {
        let all =
            [("AXTitle", "title"), ("AXDescription", "about"), ("AXPlaceholderValue", "hint"), ("AXHelp", "help")];
        let name = |from: usize, label: &str| {
            describe(&of(&all[from..], &[]), &Setting { label: label.into(), ..Setting::default() }).name
        };
        let names = [name(0, "label"), name(1, "label"), name(2, "label"), name(2, ""), name(3, "")];
        assert_eq!(names, ["title", "about", "label", "hint", "help"]);
    }

    #[test]
    fn the_value_of_a_password_field_is_never_asked_for() {
        assert!(!COMMON.contains(&"AXValue"));
        assert!(details(&of(&[("AXRole", "AXTextField")], &[]), true).contains(&"AXValue"));
        for secure in [of(&[("AXRole", "AXSecureTextField")], &[]), of(&[("AXSubrole", "AXSecureTextField")], &[])] {
            assert!(!details(&secure, true).contains(&"AXValue"));
        }
    }

    #[test]
    fn a_checkbox_is_off_on_or_mixed_and_a_tab_is_selected() {
        let held = |texts: &[_], value| states(&of(texts, &[("AXValue", value)]), &Setting::default());
        let checkbox = [("AXRole", "AXCheckBox")];
        assert_eq!(held(&checkbox, 0.0), [State::Checkable]);
        assert_eq!(held(&checkbox, 1.0), [State::Checkable, State::Checked]);
        assert_eq!(held(&checkbox, 2.0), [State::Checkable, State::Mixed]);
        let tab = [("AXRole", "AXRadioButton"), ("AXSubrole", "AXTabButton")];
        assert_eq!(held(&tab, 1.0), [State::Selectable, State::Selected]);
    }

    #[test]
    fn a_menu_shortcut_has_command_unless_its_mask_says_not() {
        let with = |mask| shortcut(&of(&[("AXMenuItemCmdChar", "S")], &[("AXMenuItemCmdModifiers", mask)]));
        assert_eq!([0.0, 1.0, 12.0].map(with), ["Meta+S", "Shift+Meta+S", "Control+S"]);
    }

    #[test]
    fn text_is_never_cut_inside_a_character() {
        assert_eq!(shortened("a😀b", 2), "a");
    }
}

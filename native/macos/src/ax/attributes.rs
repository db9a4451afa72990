use crate::error::{AxResult, unless_refused};
use crate::geometry::Rect;
use crate::system::{Element, System, Value};
use std::collections::HashMap;

pub const POSITION: &str = "AXPosition";
pub const SIZE: &str = "AXSize";

/// Some of an element's attributes. One that is missing, or of another type than expected, reads as nothing.
#[derive(Debug, Default)]
pub struct Attributes(pub HashMap<&'static str, Value>);

impl Attributes {
    pub fn read(system: &dyn System, element: &Element, names: &[&'static str]) -> AxResult<Self> {
        let mut attributes = Self::default();
        attributes.add(system, element, names)?;
        Ok(attributes)
    }

    pub fn add(&mut self, system: &dyn System, element: &Element, names: &[&'static str]) -> AxResult<()> {
        match unless_refused(system.attributes(element, names))? {
            Some(values) => self.0.extend(names.iter().copied().zip(values)),
            // Some apps fail a whole batch over one attribute.
            None if names.len() > 1 => names.iter().try_for_each(|name| self.add(system, element, &[name]))?,
            None => {}
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Missing)
    }

    pub fn text(&self, name: &str) -> &str {
        if let Value::Text(text) = self.get(name) { text } else { "" }
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        match self.get(name) {
            Value::Number(number) if number.is_finite() => Some(*number),
            Value::Bool(flag) => Some(f64::from(*flag)),
            _ => None,
        }
    }

    /// Apps give flags as booleans or as numbers.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.number(name).map(|number| number != 0.0)
    }

    pub fn is(&self, name: &str) -> bool {
        self.flag(name) == Some(true)
    }

    pub fn element(&self, name: &str) -> Option<Element> {
        self.elements(name).into_iter().next()
    }

    pub fn elements(&self, name: &str) -> Vec<Element> {
        let values = match self.get(name) {
            Value::List(values) => values.as_slice(),
            value => std::slice::from_ref(value),
        };
        values
            .iter()
            .filter_map(|value| if let Value::Element(one) = value { Some(one.clone()) } else { None })
            .collect()
    }

    pub fn role(&self) -> &str {
        self.text("AXRole")
    }

    pub fn subrole(&self) -> &str {
        self.text("AXSubrole")
    }

    pub fn is_secure(&self) -> bool {
        [self.role(), self.subrole()].contains(&"AXSecureTextField")
    }

    pub fn bounds(&self) -> Option<Rect> {
        let (Value::Point(at), Value::Size { width, height }) = (self.get(POSITION), self.get(SIZE)) else {
            return None;
        };
        Some(Rect::new(at.x, at.y, *width, *height)).filter(|bounds| bounds.has_area())
    }
}

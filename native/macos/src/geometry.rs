//! Screen points from the primary display's top left, as Quartz and the accessibility API both count them.
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    /// Apps report hidden elements with no size, and now and then with an infinite origin.
    pub fn has_area(self) -> bool {
        self.width > 0.0 && self.height > 0.0 && self.right().is_finite() && self.bottom().is_finite()
    }

    pub fn contains(self, point: Point) -> bool {
        point.x >= self.x && point.y >= self.y && point.x < self.right() && point.y < self.bottom()
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let common = Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        common.has_area().then_some(common)
    }

    pub fn overlap(self, other: Self) -> f64 {
        self.intersection(other).map_or(0.0, |common| common.width * common.height)
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// Within a point on every side, since the window server and an app round differently.
    pub fn matches(self, other: Self) -> bool {
        [self.x - other.x, self.y - other.y, self.width - other.width, self.height - other.height]
            .iter()
            .all(|gap| gap.abs() <= 1.0)
    }
}

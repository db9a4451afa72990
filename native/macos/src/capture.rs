//! One picture of a window, cut into the rectangles that were asked for.
use crate::dispatch::Answer;
use crate::error::Result;
use crate::frames::MAX_PIXEL_BYTES;
use crate::geometry::Rect;
use crate::protocol::ErrorCode;
use crate::system::{Bitmap, System};
use crate::windows::{Window, display_of};
use serde_json::json;

const BGRA: usize = 4;

/// A copy of `rect`, in pixels of `source`. What lies outside the source is black.
pub fn cut(source: &Bitmap, depth: usize, rect: Rect) -> Bitmap {
    let (width, height) = (rect.width.round() as usize, rect.height.round() as usize);
    let rect = Rect::new(rect.x.round(), rect.y.round(), width as f64, height as f64);
    let mut bytes = vec![0; width * height * depth];
    if let Some(common) = rect.intersection(Rect::new(0.0, 0.0, source.width as f64, source.height as f64)) {
        let length = common.width as usize * depth;
        for row in 0..common.height as usize {
            let from = ((common.y as usize + row) * source.width + common.x as usize) * depth;
            let to = (((common.y - rect.y) as usize + row) * width + (common.x - rect.x) as usize) * depth;
            bytes[to..to + length].copy_from_slice(&source.bytes[from..from + length]);
        }
    }
    Bitmap { width, height, bytes }
}

fn in_pixels(rect: Rect, area: Rect, scale: f64) -> Rect {
    Rect::new((rect.x - area.x) * scale, (rect.y - area.y) * scale, rect.width * scale, rect.height * scale)
}

pub fn capture(system: &dyn System, window: &Window, rects: Option<Vec<Rect>>) -> Result<Answer> {
    let bounds = window.info.bounds;
    let displays = system.displays()?;
    let display = display_of(&displays, bounds).ok_or_else(|| ErrorCode::NoDisplay.because("No display is on."))?;
    let area = bounds
        .intersection(display.bounds)
        .filter(|_| !window.info.minimized)
        .ok_or_else(|| ErrorCode::Failed.because("The window is not on screen."))?;
    let scale = display.scale;
    let clipped = |rect: &Rect| rect.intersection(bounds).unwrap_or(Rect::new(rect.x, rect.y, 0.0, 0.0));
    let rects: Vec<Rect> = rects.unwrap_or(vec![bounds]).iter().map(clipped).collect();
    let size: f64 = rects.iter().map(|rect| rect.width * rect.height * scale * scale * BGRA as f64).sum();
    if size > MAX_PIXEL_BYTES as f64 {
        let message = format!("A picture of {size} bytes is over the limit of {MAX_PIXEL_BYTES}.");
        return Err(ErrorCode::BadRequest.because(message));
    }

    let picture = system.capture(&window.surfaces, display, area)?;
    let mut pixels = Vec::with_capacity(size as usize);
    let mut parts = Vec::new();
    for rect in rects {
        let mut part = cut(&picture, BGRA, in_pixels(rect, area, scale));
        parts.push(json!({ "rect": rect, "width": part.width, "height": part.height }));
        pixels.append(&mut part.bytes);
    }
    Ok(Answer { result: json!({ "bounds": bounds, "scale": scale, "parts": parts, "pixels": true }), pixels })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_hangs_off_the_display_is_black() {
        let source = Bitmap { width: 2, height: 2, bytes: vec![1, 2, 3, 4] };
        assert_eq!(cut(&source, 1, Rect::new(-1.0, 1.0, 3.0, 2.0)).bytes, [0, 3, 4, 0, 0, 0]);
    }

    #[test]
    fn points_on_a_display_left_of_the_primary_become_its_own_pixels() {
        let area = Rect::new(-1400.0, -200.0, 800.0, 600.0);
        let pixels = in_pixels(Rect::new(-1390.0, -180.0, 50.0, 10.0), area, 2.0);
        assert_eq!(pixels, Rect::new(20.0, 40.0, 100.0, 20.0));
    }
}

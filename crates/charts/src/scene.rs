//! A chart laid out: shapes in CSS pixels, and what lies under the pointer.

use crate::{Anchor, Ink, Paint, Stroke, Subject, Symbol, text};

/// The room that a chart has, in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub width: f64,
    pub height: f64,
    /// The size of its text. Strokes and symbols grow with it.
    pub em: f64,
}

/// It may have no width or height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub(crate) fn between([x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    fn distance(&self, [x, y]: [f64; 2]) -> f64 {
        f64::hypot(x - x.max(self.left).min(self.right), y - y.max(self.top).min(self.bottom))
    }
}

#[derive(Debug)]
pub(crate) enum Shape {
    Path(Vec<[f64; 2]>, Stroke),
    Polygon(Vec<[f64; 2]>, Paint),
    Rect(Rect, Paint),
    /// Filled if it has no stroke width.
    Circle([f64; 2], f64, Stroke),
    /// The text starts, ends or is centred at the point, and is centred on it vertically.
    Text([f64; 2], String, Anchor, Ink),
}

pub struct Scene {
    pub viewport: Viewport,
    pub(crate) shapes: Vec<Shape>,
    /// One per row of the plot's table.
    pub spots: Vec<Rect>,
    /// The categories that are about something.
    pub(crate) subjects: Vec<(Rect, Subject)>,
}

impl Scene {
    /// The row of the table nearest to a point, if one is within reach. Of equals, the one added last.
    pub fn row_at(&self, point: [f64; 2]) -> Option<usize> {
        let distances = self.spots.iter().map(|spot| spot.distance(point)).enumerate().rev();
        let (row, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance < self.viewport.em && self.label_at(point).is_none()).then_some(row)
    }

    /// What the category's name at a point is about.
    pub fn label_at(&self, point: [f64; 2]) -> Option<&Subject> {
        self.subjects.iter().find(|(rect, _)| rect.distance(point) == 0.0).map(|(_, subject)| subject)
    }

    /// CSS pixels at the usual type size, in this scene's.
    pub(crate) fn scaled(&self, length: f64) -> f64 {
        length * self.viewport.em / 13.0
    }

    pub(crate) fn path(&mut self, points: Vec<[f64; 2]>, stroke: Stroke) {
        self.shapes.push(Shape::Path(points, Stroke { width: self.scaled(stroke.width), ..stroke }));
    }

    /// Text on one side of a point, kept inside the viewport.
    pub(crate) fn text(&mut self, [x, y]: [f64; 2], text: &str, anchor: Anchor, ink: Ink) {
        let Viewport { width, height, em } = self.viewport;
        let text = text::fit(text, width / em);
        let length = em * text::width(&text);
        let (x, y, before) = match anchor {
            Anchor::Left => (x - 0.45 * em, y, length),
            Anchor::Right => (x + 0.45 * em, y, 0.0),
            Anchor::Above => (x, y - 0.9 * em, length / 2.0),
            Anchor::Below => (x, y + 0.9 * em, length / 2.0),
            Anchor::Centre => (x, y, length / 2.0),
        };
        let at = [x.min(width - length + before).max(before), y.min(height - 0.6 * em).max(0.6 * em)];
        self.shapes.push(Shape::Text(at, text, anchor, ink));
    }

    pub(crate) fn symbol(&mut self, [x, y]: [f64; 2], symbol: Symbol, radius: f64, paint: Paint) {
        let (r, stroke) = (self.scaled(radius), Stroke::new(paint, 2.0));
        let around = |offsets: &[[f64; 2]]| offsets.iter().map(|[dx, dy]| [x + r * dx, y + r * dy]).collect();
        let mut fill = |offsets: &[[f64; 2]]| self.shapes.push(Shape::Polygon(around(offsets), paint));
        match symbol {
            Symbol::Square => fill(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]),
            Symbol::Diamond => fill(&[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]]),
            Symbol::Triangle => fill(&[[0.0, -1.2], [1.2, 0.9], [-1.2, 0.9]]),
            Symbol::Dot => self.shapes.push(Shape::Circle([x, y], r, Stroke::new(paint, 0.0))),
            Symbol::Ring => self.shapes.push(Shape::Circle([x, y], r, Stroke::new(paint, self.scaled(2.0)))),
            Symbol::Tick => self.path(around(&[[0.0, -1.3], [0.0, 1.3]]), stroke),
            Symbol::Line => self.path(around(&[[-1.7, 0.0], [1.7, 0.0]]), stroke),
            Symbol::Dashes => self.path(around(&[[-1.7, 0.0], [1.7, 0.0]]), stroke.dashed()),
            Symbol::Cross => {
                [-1.0, 1.0].into_iter().for_each(|dy| self.path(around(&[[-1.0, dy], [1.0, -dy]]), stroke))
            }
        }
    }

    pub(crate) fn arrow(&mut self, from: [f64; 2], to: [f64; 2], stroke: Stroke) {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let length = dx.hypot(dy);
        if length >= 1.0 {
            let head = self.scaled(4.0 + 3.0 * stroke.width).min(length) / length;
            let neck = [to[0] - head * dx, to[1] - head * dy];
            let barb = |side: f64| [neck[0] + side * head * dy, neck[1] - side * head * dx];
            self.path(vec![from, neck], stroke);
            self.shapes.push(Shape::Polygon(vec![to, barb(0.5), barb(-0.5)], stroke.paint));
        }
    }
}

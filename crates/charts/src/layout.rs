//! From a plot to a scene: margins, legend, axes and marks.

use crate::plot::{Key, Mark};
use crate::scene::Shape;
use crate::{Anchor, Ink, Plot, Rect, Scene, Spot, Stroke, Subject, Viewport, band, text};

/// Heights in ems: a line of text, and the least that a category of the vertical axis needs.
const LINE: f64 = 1.45;
const ROW: f64 = 1.25;
const RAMP_STEPS: usize = 12;
const RAMP_WIDTH: f64 = 4.5;

/// The plot's own rectangle within the viewport.
struct Frame<'a> {
    plot: &'a Plot,
    rect: Rect,
}

impl Frame<'_> {
    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (Rect { left, top, right, bottom }, up) = (self.rect, self.plot.y.position(y));
        let down = if self.plot.y.categories.is_empty() { 1.0 - up } else { up };
        [left + self.plot.x.position(x) * (right - left), top + down * (bottom - top)]
    }

    fn area(&self, x: [f64; 2], y: [f64; 2]) -> Rect {
        Rect::between(self.place([x[0], y[0]]), self.place([x[1], y[1]]))
    }

    fn spot(&self, spot: Spot) -> Rect {
        match spot {
            Spot::Point([x, y]) => self.area([x, x], [y, y]),
            Spot::At(x) => self.area([x, x], self.plot.y.ends),
            Spot::Row(row) => self.area(self.plot.x.ends, band(row, 1.0)),
            Spot::Column(x) => self.area(x, self.plot.y.ends),
            Spot::Area(x, y) => self.area(x, y),
        }
    }
}

impl Plot {
    /// The height, in ems, under which the vertical axis's categories would crowd.
    pub fn least_height(&self) -> f64 {
        if self.y.categories.is_empty() { 0.0 } else { ROW * self.y.categories.len() as f64 + 3.0 * LINE }
    }

    /// Lights whatever `focus` lights, and outlines the `pointed` row of the table.
    pub fn lay_out(&self, viewport: Viewport, focus: Option<&Subject>, pointed: Option<usize>) -> Scene {
        let mut scene = Scene { viewport, shapes: vec![], spots: vec![], subjects: vec![] };
        let frame = self.frame(self.header(&mut scene), viewport);
        let lit = |subject: &Option<Subject>| focus.zip(subject.as_ref()).is_some_and(|(a, b)| a.lights(b));
        self.vertical_axis(&mut scene, &frame, &lit);
        self.horizontal_axis(&mut scene, &frame);
        self.marks.iter().for_each(|mark| draw(&mut scene, &frame, mark));
        for (row, (spot, subject)) in self.spots.iter().enumerate() {
            let rect = frame.spot(*spot);
            scene.spots.push(rect);
            // A lit category already has its band.
            if pointed == Some(row) || (lit(subject) && !matches!(spot, Spot::Row(_))) {
                outline(&mut scene, rect);
            }
        }
        scene
    }

    /// Flows the vertical axis's title and the legend across the top. Returns their height.
    fn header(&self, scene: &mut Scene) -> f64 {
        let Viewport { width, em, .. } = scene.viewport;
        let (mut x, mut lines) = (f64::INFINITY, 0.0);
        let mut room = |ems: f64| {
            // The page puts a chart's menu in the corner.
            if x + (ems + 1.0) * em > width {
                (x, lines) = (0.0, lines + 1.0);
            }
            x += (ems + 0.9) * em;
            [x - (ems + 0.9) * em, (lines - 0.55) * LINE * em]
        };
        if !self.y.title.text.is_empty() {
            let [x, y] = room(text::width(&self.y.title.text) + 0.6);
            scene.text([x - 0.45 * em, y], &self.y.title.text, Anchor::Right, self.y.title.ink);
        }
        for key in &self.legend {
            match key {
                Key::Symbol(text, symbol, paint) => {
                    let [x, y] = room(1.4 + text::width(text));
                    scene.symbol([x + 0.55 * em, y], *symbol, 4.0, *paint);
                    scene.text([x + 0.95 * em, y], text, Anchor::Right, Ink::Muted);
                }
                Key::Ramp(low, high) => {
                    let [x, y] = room(text::width(low) + RAMP_WIDTH + text::width(high) + 0.9);
                    let along = |share: f64| x + (text::width(low) + 0.45 + share * RAMP_WIDTH) * em;
                    scene.text([along(0.0), y], low, Anchor::Left, Ink::Muted);
                    for share in (0..RAMP_STEPS).map(|step| step as f64 / RAMP_STEPS as f64) {
                        let rect = Rect::between([along(share), y - 0.35 * em], [along(1.0), y + 0.35 * em]);
                        scene.shapes.push(Shape::Rect(rect, Ink::Ramp(share + 0.5 / RAMP_STEPS as f64).into()));
                    }
                    scene.text([along(1.0), y], high, Anchor::Right, Ink::Muted);
                }
            }
        }
        lines * LINE * em
    }

    fn frame(&self, header: f64, Viewport { width, height, em }: Viewport) -> Frame<'_> {
        let top = header + if self.y.categories.is_empty() { 0.6 * em } else { 0.15 * em };
        let footer = f64::from(u8::from(self.x.labelled) + u8::from(!self.x.title.text.is_empty()));
        let bottom = (height - (footer * 1.3 + 0.3) * em).max(top + 1.0);
        let ticks = self.y.ticks(vertical_ticks(bottom - top, em));
        let names = self.y.categories.iter().filter(|_| self.y.labelled).map(|label| &label.text);
        let widest = names.chain(ticks.iter().map(|(_, text)| text)).map(|text| text::width(text)).fold(0.0, f64::max);
        let left = ((widest + 0.6) * em).min(0.48 * width);
        Frame { plot: self, rect: Rect { left, top, right: (width - 0.6 * em).max(left + 1.0), bottom } }
    }

    fn vertical_axis(&self, scene: &mut Scene, frame: &Frame, lit: &dyn Fn(&Option<Subject>) -> bool) {
        let (Rect { left, top, right, bottom }, em) = (frame.rect, scene.viewport.em);
        for (value, text) in self.y.ticks(vertical_ticks(bottom - top, em)) {
            let [_, y] = frame.place([0.0, value]);
            scene.path(vec![[left, y], [right, y]], Stroke::new(Ink::Grid, 1.0));
            scene.text([left, y], &text, Anchor::Left, Ink::Muted);
        }
        for (index, label) in self.y.categories.iter().enumerate() {
            let row = Rect { left: 0.0, ..frame.spot(Spot::Row(index)) };
            if lit(&label.subject) {
                scene.shapes.push(Shape::Rect(row, label.ink.faded(0.16)));
            }
            if self.y.labelled {
                let text = text::fit(&label.text, left / em - 0.6);
                scene.text([left, (row.top + row.bottom) / 2.0], &text, Anchor::Left, label.ink);
                scene.subjects.extend(label.subject.clone().map(|subject| (Rect { right: left, ..row }, subject)));
            }
        }
    }

    fn horizontal_axis(&self, scene: &mut Scene, frame: &Frame) {
        let (Rect { left, top, right, bottom }, Viewport { height, em, .. }) = (frame.rect, scene.viewport);
        let ems = (right - left) / em;
        let widest = self.x.ticks(5).iter().map(|(_, text)| text::width(text)).fold(2.0, f64::max);
        for (value, text) in self.x.ticks(((ems / (widest + 1.8)) as usize).clamp(3, 8)) {
            let [x, _] = frame.place([value, 0.0]);
            scene.path(vec![[x, top], [x, bottom]], Stroke::new(Ink::Grid, 1.0));
            scene.text([x, bottom], &text, Anchor::Below, Ink::Muted);
        }
        // Crowded names are thinned out until each has room for a few letters.
        let room = ems / self.x.categories.len() as f64;
        let every = (2.0 / room).ceil().max(1.0);
        for (index, label) in self.x.categories.iter().enumerate().filter(|_| self.x.labelled).step_by(every as usize) {
            let [x, _] = frame.place([index as f64, 0.0]);
            scene.text([x, bottom], &text::fit(&label.text, every * room - 0.3), Anchor::Below, label.ink);
        }
        scene.text([(left + right) / 2.0, height - 0.7 * em], &self.x.title.text, Anchor::Centre, self.x.title.ink);
    }
}

fn vertical_ticks(height: f64, em: f64) -> usize {
    ((height / (2.2 * em)) as usize).clamp(3, 7)
}

fn draw(scene: &mut Scene, frame: &Frame, mark: &Mark) {
    let exists = |[x, y]: &[f64; 2]| !x.is_nan() && !y.is_nan();
    let place = |points: &[[f64; 2]]| points.iter().copied().filter(exists).map(|point| frame.place(point)).collect();
    match *mark {
        // A number that does not exist leaves a gap.
        Mark::Line(ref points, stroke) => points.split(|at| !exists(at)).for_each(|run| scene.path(place(run), stroke)),
        Mark::Polygon(ref points, paint) => scene.shapes.push(Shape::Polygon(place(points), paint)),
        Mark::Block(x, y, paint) if exists(&x) && exists(&y) => scene.shapes.push(Shape::Rect(frame.area(x, y), paint)),
        Mark::Symbol(at, symbol, radius, paint) if exists(&at) => scene.symbol(frame.place(at), symbol, radius, paint),
        Mark::Arrow(from, to, stroke) => scene.arrow(frame.place(from), frame.place(to), stroke),
        Mark::Note(at, ref text, anchor, ink) if exists(&at) => scene.text(frame.place(at), text, anchor, ink),
        _ => {}
    }
}

fn outline(scene: &mut Scene, Rect { left, top, right, bottom }: Rect) {
    if left == right && top == bottom {
        scene.symbol([left, top], crate::Symbol::Ring, 7.0, Ink::Text.into());
    } else {
        let corners = vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        scene.path(corners, Stroke::new(Ink::Text.faded(0.8), 1.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, Label, Theme, svg};

    const VIEWPORT: Viewport = Viewport { width: 400.0, height: 200.0, em: 13.0 };

    fn bars(names: [&str; 2]) -> Plot {
        let label = |index: usize| Label { subject: Some(Subject::Variable(index)), ..names[index].into() };
        let mut plot = Plot::new(Axis::probability("share"), Axis::categories("", vec![label(0), label(1)]), &["name"]);
        (0..2).for_each(|row| plot.datum(Spot::Row(row), None, vec![names[row].into()]));
        plot
    }

    #[test]
    fn the_pointer_finds_rows_and_their_names_from_the_top_down() {
        let scene = bars(["first", "second"]).lay_out(VIEWPORT, None, None);
        assert_eq!(
            [[200.0, 20.0], [200.0, 150.0], [200.0, 199.0]].map(|at| scene.row_at(at)),
            [Some(0), Some(1), None]
        );
        assert_eq!(scene.label_at([5.0, 150.0]), Some(&Subject::Variable(1)));
    }

    #[test]
    fn names_stay_text_in_svg_and_long_ones_leave_room_for_the_data() {
        let scene = bars(["<b>&</b>", &"long ".repeat(99)]).lay_out(VIEWPORT, None, None);
        let svg = svg(&scene, &Theme::new(&|_| "#123456".into()));
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && svg.contains('…'));
        assert!(scene.spots[0].left < VIEWPORT.width / 2.0);
    }
}

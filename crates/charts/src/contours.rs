//! Smooth regions and outlines of values on a grid.

use contour::ContourBuilder;

use crate::{Paint, Plot, Stroke};

/// Values row by row: that of `xs[i]` and `ys[j]` is at `j * xs.len() + i`. Both rise.
pub struct Field<'a> {
    pub xs: &'a [f64],
    pub ys: &'a [f64],
    pub values: &'a [f64],
}

impl Field<'_> {
    /// The closed borders of the region above a level, in grid steps. They run around the outside of the grid.
    fn rings(&self, level: f64) -> Vec<Vec<[f64; 2]>> {
        let lines = ContourBuilder::new(self.xs.len(), self.ys.len(), true).lines(self.values, &[level]);
        let rings = lines.iter().flatten().flat_map(|line| &line.geometry().0);
        // The builder puts a value at the centre of its cell.
        rings.map(|ring| ring.0.iter().map(|point| [point.x - 0.5, point.y - 0.5]).collect()).collect()
    }

    fn is_inside(&self, [x, y]: [f64; 2]) -> bool {
        (0.0..=(self.xs.len() - 1) as f64).contains(&x) && (0.0..=(self.ys.len() - 1) as f64).contains(&y)
    }

    /// Grid steps as data units. Points outside the grid come to its edge.
    fn locate(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let along = |values: &[f64], step: f64| {
            let step = step.clamp(0.0, (values.len() - 1) as f64);
            values[step as usize] * (1.0 - step.fract()) + values[step.ceil() as usize] * step.fract()
        };
        [along(self.xs, x), along(self.ys, y)]
    }
}

impl Plot {
    /// Fills the region where a field is above a level.
    pub fn region(&mut self, field: &Field, level: f64, paint: Paint) {
        // Holes wind the other way, so all rings make one polygon if each returns to the same point.
        let rings = field.rings(level);
        let points = rings.iter().flat_map(|ring| ring.iter().chain(&rings[0][..1]));
        self.polygon(points.map(|&point| field.locate(point)).collect(), paint);
    }

    /// Draws where a field crosses a level.
    pub fn contour(&mut self, field: &Field, level: f64, stroke: Stroke) {
        for ring in field.rings(level) {
            for run in ring.split(|&point| !field.is_inside(point)).filter(|run| run.len() > 1) {
                self.line(run.iter().map(|&point| field.locate(point)).collect(), stroke);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plot::Mark;
    use crate::{Axis, Ink};

    #[test]
    fn the_contour_of_a_plane_is_its_line_from_edge_to_edge() {
        let (xs, ys) = ([0.0, 1.0, 2.0, 3.0], [10.0, 20.0, 30.0]);
        let values: Vec<_> = ys.iter().flat_map(|y| xs.map(|x| x + y / 20.0)).collect();
        let mut plot = Plot::new(Axis::linear("", 0.0, 3.0), Axis::linear("", 10.0, 30.0), &[]);
        plot.contour(&Field { xs: &xs, ys: &ys, values: &values }, 2.2, Stroke::new(Ink::Text, 1.0));
        let lines = plot.marks.iter().flat_map(|mark| if let Mark::Line(points, _) = mark { &points[..] } else { &[] });
        let points: Vec<_> = lines.collect();
        assert!(points.iter().all(|[x, y]| (x + y / 20.0 - 2.2).abs() < 1e-9), "{points:?}");
        assert!([10.0, 30.0].iter().all(|edge| points.iter().any(|[_, y]| y == edge)));
    }
}

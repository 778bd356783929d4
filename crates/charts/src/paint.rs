//! A scene on a plotters backend.

use plotters::element::{DashedPathElement, Drawable};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::scene::Shape;
use crate::{Anchor, Ink, Rect, Scene, Theme, text};

/// plotters counts in whole units, so a backend must be scaled to have this many in each of its pixels.
pub const SUBPIXELS: f64 = 4.0;

/// plotters-svg divides font sizes by this.
const SVG_FONT: f64 = 1.24;

/// Draws on a backend that has `ratio` pixels to each CSS pixel.
pub fn paint<B: DrawingBackend>(scene: &Scene, theme: &Theme, mut backend: B, ratio: f64) {
    draw(scene, theme, &mut backend, ratio, 1.0);
}

/// A whole SVG document.
pub fn svg(scene: &Scene, theme: &Theme) -> String {
    let (width, height) = (scene.viewport.width as u32, scene.viewport.height as u32);
    let (mut document, large) = (String::new(), (SUBPIXELS as u32 * width, SUBPIXELS as u32 * height));
    draw(scene, theme, &mut SVGBackend::with_string(&mut document, large), 1.0, SVG_FONT);
    let size = |(width, height)| format!(r#"width="{width}" height="{height}""#);
    // XML has no way to write most control characters.
    document.replacen(&size(large), &size((width, height)), 1).replace(|c: char| c.is_control() && c != '\n', " ")
}

fn draw<B: DrawingBackend>(scene: &Scene, theme: &Theme, backend: &mut B, ratio: f64, font_scale: f64) {
    let fine = |length: f64| (length * ratio * SUBPIXELS).round() as i32;
    let exact = |[x, y]: [f64; 2]| (fine(x), fine(y));
    // Upright and level edges are sharp only on whole pixels.
    let whole = |length: f64| ((length * ratio).round() * SUBPIXELS) as i32;
    let paper = Rect::between([0.0; 2], [scene.viewport.width + 1.0, scene.viewport.height + 1.0]);
    let font = FontDesc::new(
        FontFamily::Name(text::FONT),
        font_scale * SUBPIXELS * ratio * scene.viewport.em,
        FontStyle::Normal,
    );
    for shape in [Shape::Rect(paper, Ink::Surface.into())].iter().chain(&scene.shapes) {
        // A canvas and a string cannot fail to be drawn on.
        _ = match *shape {
            Shape::Path(ref points, stroke) => {
                let square = points.len() <= 5 && is_square(points);
                let width = if square { whole(stroke.width).max(SUBPIXELS as i32) } else { fine(stroke.width) };
                let snap = |length| whole(length) + width / 2 % SUBPIXELS as i32;
                let points: Vec<_> =
                    points.iter().map(|&[x, y]| if square { (snap(x), snap(y)) } else { exact([x, y]) }).collect();
                let style = theme.colour(stroke.paint).stroke_width(width as u32);
                if stroke.dashed {
                    let dashes = DashedPathElement::new(points.clone(), fine(5.0), fine(3.5), style);
                    dashes.draw(points.into_iter(), backend, (0, 0))
                } else {
                    backend.draw_path(points, &style)
                }
            }
            Shape::Polygon(ref points, paint) => {
                let square = is_square(points);
                let points = points.iter().map(|&[x, y]| if square { (whole(x), whole(y)) } else { exact([x, y]) });
                backend.fill_polygon(points, &theme.colour(paint).filled())
            }
            Shape::Rect(Rect { left, top, right, bottom }, paint) => {
                let edge =
                    |length| if (right - left).min(bottom - top) * ratio < 2.0 { fine(length) } else { whole(length) };
                backend.draw_rect(
                    (edge(left), edge(top)),
                    (edge(right), edge(bottom)),
                    &theme.colour(paint).filled(),
                    true,
                )
            }
            Shape::Circle(at, radius, stroke) => {
                let style = theme.colour(stroke.paint).stroke_width(fine(stroke.width) as u32);
                backend.draw_circle(exact(at), fine(radius) as u32, &style, stroke.width == 0.0)
            }
            Shape::Text(at, ref text, anchor, ink) => {
                let side = match anchor {
                    Anchor::Left => HPos::Right,
                    Anchor::Right => HPos::Left,
                    _ => HPos::Center,
                };
                backend.draw_text(
                    text,
                    &font.color(&theme.colour(ink.into())).pos(Pos::new(side, VPos::Center)),
                    exact(at),
                )
            }
        };
    }
    _ = backend.present();
}

fn is_square(points: &[[f64; 2]]) -> bool {
    points.windows(2).all(|ends| ends[0][0] == ends[1][0] || ends[0][1] == ends[1][1])
}

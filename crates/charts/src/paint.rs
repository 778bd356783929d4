//! A scene on a plotters backend.

use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::scene::Shape;
use crate::{Anchor, Ink, Scene, Theme, text};

/// plotters counts whole pixels, so an SVG is drawn this much larger and then sized down.
const SVG_SCALE: f64 = 4.0;

/// plotters-svg divides font sizes by this.
const SVG_FONT: f64 = 1.24;

/// Draws on a backend that has `scale` pixels to each CSS pixel.
pub fn paint<B: DrawingBackend>(scene: &Scene, theme: &Theme, backend: B, scale: f64) {
    // A canvas and a string cannot fail to be drawn on.
    _ = draw(scene, theme, backend, scale, scale * scene.viewport.em);
}

/// A whole SVG document.
pub fn svg(scene: &Scene, theme: &Theme) -> String {
    let (width, height) = (scene.viewport.width as u32, scene.viewport.height as u32);
    let (mut document, large) = (String::new(), (SVG_SCALE as u32 * width, SVG_SCALE as u32 * height));
    let backend = SVGBackend::with_string(&mut document, large);
    _ = draw(scene, theme, backend, SVG_SCALE, SVG_SCALE * SVG_FONT * scene.viewport.em);
    let size = |(width, height)| format!(r#"width="{width}" height="{height}""#);
    // XML has no way to write most control characters.
    document.replacen(&size(large), &size((width, height)), 1).replace(|c: char| c.is_control() && c != '\n', " ")
}

fn draw<B: DrawingBackend>(scene: &Scene, theme: &Theme, backend: B, scale: f64, font_size: f64) -> DrawResult<(), B> {
    let area = backend.into_drawing_area();
    let whole = |length: f64| (length * scale).round() as i32;
    let pixel = |[x, y]: [f64; 2]| (whole(x), whole(y));
    let pixels = |points: &[[f64; 2]]| points.iter().map(|&point| pixel(point)).collect::<Vec<_>>();
    area.fill(&theme.colour(Ink::Surface.into()))?;
    for shape in &scene.shapes {
        match *shape {
            Shape::Path(ref points, stroke) => {
                let style = theme.colour(stroke.paint).stroke_width(whole(stroke.width).max(1) as u32);
                if stroke.dashed {
                    area.draw(&DashedPathElement::new(pixels(points), whole(5.0), whole(3.5), style))
                } else {
                    area.draw(&PathElement::new(pixels(points), style))
                }
            }
            Shape::Polygon(ref points, paint) => area.draw(&Polygon::new(pixels(points), theme.colour(paint))),
            Shape::Rect(rect, paint) => {
                let corners = [pixel([rect.left, rect.top]), pixel([rect.right, rect.bottom])];
                area.draw(&Rectangle::new(corners, theme.colour(paint).filled()))
            }
            Shape::Circle(at, radius, stroke) => {
                let (color, stroke_width) = (theme.colour(stroke.paint), whole(stroke.width) as u32);
                let style = ShapeStyle { color, filled: stroke_width == 0, stroke_width };
                area.draw(&Circle::new(pixel(at), whole(radius), style))
            }
            Shape::Text(at, ref text, anchor, ink) => {
                let side = match anchor {
                    Anchor::Left => HPos::Right,
                    Anchor::Right => HPos::Left,
                    _ => HPos::Center,
                };
                let font = FontDesc::new(FontFamily::Name(text::FONT), font_size, FontStyle::Normal);
                area.draw_text(
                    text,
                    &font.color(&theme.colour(ink.into())).pos(Pos::new(side, VPos::Center)),
                    pixel(at),
                )
            }
        }?;
    }
    area.present()
}

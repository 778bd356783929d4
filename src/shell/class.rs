//! A link for a class: what it hides, and its QR code.

use leptos::prelude::*;
use qrcode::{Color, EcLevel};

use crate::state::room::Group;
use crate::state::{Origin, Page, Setup, app};
use crate::ui::Toggle;

const GROUPS: [(Group, &str); 6] = [
    (Group::Truth, "The truth"),
    (Group::Pages, "Other pages"),
    (Group::Source, "Scenario, seed and data"),
    (Group::Observations, "Number of observations"),
    (Group::Modelling, "Priors and predictor"),
    (Group::Planning, "Planner and its settings"),
];

/// The light border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;

thread_local! {
    /// What the teacher has ticked. It outlives the popover, and leaves the teacher's own screen alone.
    static TICKED: ArcRwSignal<Vec<Group>> = ArcRwSignal::default();
}

/// The setup as the class should get it.
pub fn for_class(mut setup: Setup) -> Setup {
    let ticked = TICKED.with(|ticked| ticked.get());
    let hidden = GROUPS.iter().map(|&(group, _)| group);
    setup.room.hidden = hidden.filter(|group| setup.room.hides(*group) || ticked.contains(group)).collect();
    // Every experiment is scored against the truth.
    if setup.room.hides(Group::Truth) && setup.page == Page::Experiments {
        setup.page = Page::Workbench;
    }
    setup
}

#[component]
pub fn Hiding() -> impl IntoView {
    let (app, ticked) = (app(), RwSignal::from(TICKED.with(Clone::clone)));
    let toggle = move |(group, label): (Group, &'static str)| {
        let on_toggle = move |on: bool| {
            ticked.write().retain(|&other| other != group);
            ticked.write().extend(on.then_some(group));
        };
        view! { <Toggle label on=Signal::derive(move || ticked.read().contains(&group)) on_toggle /> }
    };
    // A table has no truth to give away, and is the user's own work.
    let leave = move |_| {
        app.edit(
            |setup| if setup.origin == Origin::Table { setup.room.hidden.clear() } else { *setup = Setup::default() },
        );
    };
    let in_class = app.pick(|setup| !setup.room.hidden.is_empty());
    view! {
        <fieldset class="hiding" hidden=in_class>
            <legend>"Hide from those who open the link"</legend>
            {GROUPS.map(toggle).collect_view()}
        </fieldset>
        <div class="tools" hidden=move || !in_class.get()>
            <span class="muted">"Your teacher’s link hides some things."</span>
            <button on:click=leave>"Start afresh without it"</button>
        </div>
    }
}

#[component]
pub fn QrCode(address: RwSignal<String>) -> impl IntoView {
    let is_local =
        window().location().hostname().is_ok_and(|host| ["localhost", "127.0.0.1", "[::1]"].contains(&&*host));
    let draw = move |address: String| {
        // A projector does not smudge, so the least correction gives the largest modules.
        let Ok(code) = qrcode::QrCode::with_error_correction_level(address, EcLevel::L) else {
            let text = "This link is too long for a QR code. Copy it, or save a project, and hand that out.";
            return view! { <p class="problem" role="alert">{text}</p> }.into_any();
        };
        let (width, side) = (code.width(), code.width() + 2 * QUIET_ZONE);
        let dark = code.into_colors().into_iter().enumerate().filter(|&(_, colour)| colour == Color::Dark);
        let path: String =
            dark.map(|(at, _)| format!("M{} {}h1v1h-1z", at % width + QUIET_ZONE, at / width + QUIET_ZONE)).collect();
        view! {
            <svg viewBox=format!("0 0 {side} {side}") role="img" aria-label="The link as a QR code" shape-rendering="crispEdges">
                <rect width="100%" height="100%" fill="#fff" />
                <path d=path fill="#000" />
            </svg>
            <p hidden=!is_local>"This address works only on this computer. Publish the site for a class."</p>
        }
        .into_any()
    };
    move || Some(address.get()).filter(|address| !address.is_empty()).map(draw)
}

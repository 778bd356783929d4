//! The settings of model averaging: search, evidence, priors and Occam's window.

use leptos::prelude::*;
use tunelab_engine::bma::{Evidence, Method, ModelPrior, Settings};
use tunelab_engine::space::{Domain, Role};

use crate::state::app;
use crate::ui::{NumberField, Panel, Segmented, Slider, Term, gradually, texts};

const USUAL_WINDOW: f64 = 20.0;
const SHAPE: Domain = Domain::Continuous { min: 0.1, max: 100.0 };

/// A setting with a few options. `read` says which is chosen, and `write` chooses.
struct Choice {
    label: &'static str,
    means: &'static str,
    options: &'static [&'static str],
    read: fn(&Settings) -> usize,
    write: fn(&mut Settings, usize),
    numbers: &'static [Number],
}

/// A number that one option of a choice has. `place` finds it while that option is chosen.
struct Number {
    label: &'static str,
    means: &'static str,
    domain: Domain,
    place: fn(&mut Settings, rows: f64) -> Option<&mut f64>,
}

static CHOICES: [Choice; 4] = [
    Choice {
        label: "Search",
        means: "Exhaustive weighs every model, MCMC samples them, and Auto is exhaustive wherever that is quick.",
        options: &["Auto", "Exhaustive", "MCMC"],
        read: |it| it.method as usize,
        write: |it, index| it.method = [Method::Auto, Method::Exhaustive, Method::Mcmc][index],
        numbers: &[],
    },
    Choice {
        label: "Evidence",
        means: "How fit is weighed against size: BIC charges ln n for each parameter, AIC only 2, and a g-prior \
                about ln g, while it also shrinks the coefficients.",
        options: &["BIC", "AIC", "g-prior"],
        read: |it| match it.evidence {
            Evidence::Bic => 0,
            Evidence::Aic => 1,
            Evidence::GPrior { .. } => 2,
        },
        write: |it, index| it.evidence = [Evidence::Bic, Evidence::Aic, Evidence::GPrior { g: None }][index],
        numbers: &[Number {
            label: "g",
            means: "How vague the prior on the coefficients is. Until it is set, it is the number of observations.",
            domain: Domain::Integer { min: 1.0, max: 1e6 },
            place: |it, rows| {
                if let Evidence::GPrior { g } = &mut it.evidence { Some(g.get_or_insert(rows)) } else { None }
            },
        }],
    },
    Choice {
        label: "Model prior",
        means: "The belief before any observation. Uniform favours no model, Bernoulli gives each variable one chance \
                of being in, and beta-binomial leaves that chance uncertain too.",
        options: &["Uniform", "Bernoulli", "Beta-binomial"],
        read: |it| match it.prior {
            ModelPrior::Uniform => 0,
            ModelPrior::Bernoulli { .. } => 1,
            ModelPrior::BetaBinomial { .. } => 2,
        },
        write: |it, index| {
            let sparse = ModelPrior::Bernoulli { probability: 0.2 };
            it.prior = [ModelPrior::Uniform, sparse, ModelPrior::BetaBinomial { alpha: 1.0, beta: 1.0 }][index];
        },
        numbers: &[
            Number {
                label: "chance",
                means: "The prior probability that a variable is in the model.",
                domain: Domain::Continuous { min: 0.01, max: 0.99 },
                place: |it, _| {
                    if let ModelPrior::Bernoulli { probability } = &mut it.prior { Some(probability) } else { None }
                },
            },
            Number {
                label: "α",
                means: "Raising it favours larger models. With α and β at 1, every size is as likely.",
                domain: SHAPE,
                place: |it, _| {
                    if let ModelPrior::BetaBinomial { alpha, .. } = &mut it.prior { Some(alpha) } else { None }
                },
            },
            Number {
                label: "β",
                means: "Raising it favours smaller models.",
                domain: SHAPE,
                place: |it, _| {
                    if let ModelPrior::BetaBinomial { beta, .. } = &mut it.prior { Some(beta) } else { None }
                },
            },
        ],
    },
    Choice {
        label: "Occam's window",
        means: "Averages only the models that are nearly as probable as the best one.",
        options: &["Off", "On"],
        read: |it| it.occam_window.is_some().into(),
        write: |it, index| it.occam_window = (index == 1).then_some(USUAL_WINDOW),
        numbers: &[Number {
            label: "odds",
            means: "A model is left out if the best one is more than this many times as probable.",
            domain: Domain::Integer { min: 1.0, max: 1000.0 },
            place: |it, _| it.occam_window.as_mut(),
        }],
    },
];

#[component]
pub fn PriorsPanel() -> impl IntoView {
    let app = app();
    let untouched = app.pick(|setup| setup.averaging == Settings::default());
    let reset = move || {
        let reset = move |_| app.edit(|setup| setup.averaging = Settings::default());
        view! { <button class="quiet" disabled=untouched on:click=reset>"Reset"</button> }
    };
    let variables =
        Memo::new(move |_| app.space.get().variables.iter().map(|it| (it.name.clone(), it.role)).collect::<Vec<_>>());
    let own_priors = move || {
        let variables = variables.get();
        gradually(variables.len(), move |index| own_prior((index, variables[index].clone())).into_any())
    };
    view! {
        <Panel title="What do you assume?" tools=reset>
            {CHOICES.iter().map(choice).collect_view()}
            <h3>
                <Term means="A variable follows the model prior, is in no model or in every one, or has a probability of its own, which you can type.">
                    "Each variable's prior"
                </Term>
            </h3>
            <div class="list">{own_priors}</div>
        </Panel>
    }
}

fn choice(&Choice { label, means, options, read, write, numbers }: &'static Choice) -> impl IntoView {
    let app = app();
    let chosen = Signal::derive(move || read(&app.setup.read().averaging));
    // Pressing the chosen option again keeps its numbers.
    let on_choose = move |index| {
        if index != chosen.get_untracked() {
            app.edit(|setup| write(&mut setup.averaging, index));
        }
    };
    view! {
        <div class="slider">
            <span class="name"><Term means>{label}</Term></span>
            <Segmented label options=texts(options) chosen on_choose />
        </div>
        {numbers.iter().map(number).collect_view()}
    }
}

fn number(Number { label, means, domain, place }: &'static Number) -> impl IntoView {
    let app = app();
    let rows = move || app.requested.read().as_ref().map_or(1, |study| study.rows) as f64;
    let present = Signal::derive(move || place(&mut app.setup.read().averaging.clone(), rows()).copied());
    let (applies, value) =
        (Memo::new(move |_| present.get().is_some()), Signal::derive(move || present.get().unwrap_or(1.0)));
    let on_input = move |value: f64| app.edit(|setup| _ = place(&mut setup.averaging, value).map(|it| *it = value));
    move || applies.get().then(|| view! { <Slider label=*label means=*means domain=domain.clone() value on_input /> })
}

fn own_prior((index, (name, role)): (usize, (String, Role))) -> impl IntoView {
    let (app, key) = (app(), StoredValue::new(name.clone()));
    let own = Memo::new(move |_| app.setup.read().averaging.variable_priors.get(&*key.read_value()).copied());
    let set = move |own: Option<f64>| {
        let priors = &mut app.setup.write().averaging.variable_priors;
        match own {
            Some(own) => priors.insert(key.get_value(), own.clamp(0.0, 1.0)),
            None => priors.remove(&*key.read_value()),
        };
    };
    let chosen = Signal::derive(move || match own.get() {
        None => 0,
        Some(..=0.0) => 1,
        Some(1.0..) => 2,
        Some(_) => 3,
    });
    let on_choose = move |index: usize| set([None, Some(0.0), Some(1.0)][index]);
    let shared = move || app.with_summary(|_, summary| Some(summary.variables.get(index)?.prior)).flatten();
    let value = Signal::derive(move || (1000.0 * own.get().or_else(shared).unwrap_or(0.0)).round() / 10.0);
    view! {
        <div class=if role == Role::Configuration { "variable configuration" } else { "variable environment" }>
            <span class="name" title=name.clone()>{name.clone()}</span>
            <Segmented label=format!("Prior of {name}") options=texts(&["Shared", "Never", "Always"]) chosen on_choose />
            <NumberField label=format!("Prior of {name}, in percent") value on_change=move |typed: f64| set(Some(typed / 100.0)) />
            "%"
        </div>
    }
}

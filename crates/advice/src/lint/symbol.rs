//! A cost in a domain that the card does not have.

use rift_ir::{Ability, Domain, Effect, Next, Node, Power, Price, Resources, Walk, cite};

use super::{Lint, Site, Warning};
use rift_text::Span;

pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    let own = site.card.domains;
    if own.is_empty() {
        return Vec::new();
    }
    let paid = domains_paid(site.ability);
    let foreign = Domain::ALL.into_iter().filter(|domain| paid.contains(domain) && !own.contains(domain));
    let names = own.iter().map(|domain| domain.word()).collect::<Vec<_>>().join(" and ");
    foreign
        .map(|domain| {
            let symbol = format!("[{}]", domain.letter());
            let run = run_of(site, &symbol);
            let message = format!("this {names} card asks for {} Power", domain.word());
            let label = format!("only a deck with {} runes can pay this", domain.word());
            let warning = site.warn(Lint::OffDomain, run.clone(), message, label).rule(cite::DOMAIN_SYMBOLS);
            match own {
                [only] if site.text[run.clone()].eq_ignore_ascii_case(&symbol.repeat(run.len() / symbol.len())) => {
                    let own_symbol = format!("[{}]", only.letter());
                    warning
                        .help(format!("write {own_symbol} for {names} Power, or [A] for Power of any domain"))
                        .repair(run.clone(), own_symbol.repeat(run.len() / symbol.len()))
                }
                _ => warning.help("write [C] for Power of the card's own domains, or [A] for Power of any domain"),
            }
        })
        .collect()
}

/// The first unbroken run of a symbol: both of "[R][R]".
fn run_of(site: &Site<'_>, symbol: &str) -> Span {
    let runs = site.occurrences(symbol).into_iter();
    runs.reduce(|run, next| if next.start == run.end { run.start..next.end } else { run }).unwrap_or(site.span.clone())
}

fn domains_paid(ability: &Ability) -> Vec<Domain> {
    let mut domains = Vec::new();
    ability.walk(&mut |node| {
        if let Node::Effect(Effect::Pay { price: Price::Times { resources, .. } }) = node {
            domains.extend(domains_of(resources));
        }
        Next::Descend
    });
    domains
}

fn domains_of(resources: &Resources) -> impl Iterator<Item = Domain> {
    resources.power.iter().filter_map(|power| match power {
        Power::Domain { domain } => Some(*domain),
        Power::Any | Power::Own => None,
    })
}

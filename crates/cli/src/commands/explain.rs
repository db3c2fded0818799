use clap::Args;
use rift_compiler::lint::Lint;
use rift_compiler::set::Set;
use rift_english::explain::{Explanation, explain};
use rift_english::render::definitions;
use rift_syntax::{Code, codes, name_key, nearest};
use serde_json::json;

use crate::{Context, Failure, Format, Inputs, Outcome, Status};

/// The width that explanations are wrapped to.
const WIDTH: usize = 100;
/// The width of a point's heading, with its indentation.
const MARGIN: usize = 15;

/// Read a card back in plain words, or print the page of a diagnostic's code
#[derive(Args)]
pub struct Explain {
    /// The name of a card, a token or a mechanic, or a code such as E0204
    name: String,
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Explain {
    pub fn run(self, context: &Context) -> Outcome {
        let lint = Lint::ALL.into_iter().find(|lint| lint.name() == self.name);
        if let Some(code) = codes::find(&self.name).or(lint.map(Lint::code)) {
            return self.page(code, context);
        }
        let set = self.inputs.load(context)?;
        let Some(entry) = set.entry(&self.name) else { return self.mechanic(&set, context) };
        context.show_aside(entry.diagnostics());
        let Some(explanation) = explain(entry, &set) else {
            context.remark(&format!("{} has errors, so it cannot be explained yet", entry.name()));
            return Ok(Status::Faulty);
        };
        match self.format {
            Format::Json => context.json(&explanation)?,
            Format::Text => {
                let back = explanation
                    .back
                    .iter()
                    .flat_map(|back| [vec![String::new(), "Its back:".to_owned()], lines(back)].concat());
                lines(&explanation).into_iter().chain(back).try_for_each(|line| context.say(&line))?;
            }
        }
        Ok(Status::Clean)
    }

    fn mechanic(&self, set: &Set, context: &Context) -> Outcome {
        let named = definitions(set, |name, _| name_key(&name) == name_key(&self.name));
        let last = named.last().ok_or_else(|| self.unknown(set))?;
        if !last.ok {
            context.remark(&format!("{} has errors, so it cannot be explained yet", last.name));
            return Ok(Status::Faulty);
        }
        match self.format {
            Format::Json => context.json(last)?,
            Format::Text => {
                for it in &named {
                    context
                        .print(it.reads_as.as_deref().unwrap_or("No official wording says exactly what it does.\n"))?;
                }
            }
        }
        Ok(Status::Clean)
    }

    fn page(&self, code: &Code, context: &Context) -> Outcome {
        match self.format {
            Format::Json => context.json(&json!({ "code": code.id, "title": code.title, "page": code.page() }))?,
            Format::Text => context.print(&code.page())?,
        }
        Ok(Status::Clean)
    }

    fn unknown(&self, set: &Set) -> Failure {
        let cards = set.entries().map(|entry| entry.name().as_str());
        let guess = nearest(&self.name, cards.chain(codes::all().map(|code| code.id)));
        let hint = guess.map(|name| format!("; did you mean \"{name}\"?")).unwrap_or_default();
        Failure::new(format!("there is no card, token or code called \"{}\"{hint}", self.name))
    }
}

fn lines(explanation: &Explanation) -> Vec<String> {
    let mut lines = vec![explanation.name.clone()];
    if explanation.abilities.is_empty() {
        lines.push("It has no abilities.".to_owned());
    }
    for (_, heading, text) in explanation.reads_as.parts() {
        lines.extend([String::new(), format!("{heading}:")]);
        lines.extend(text.lines().flat_map(|line| wrapped("  ", 4, line)));
    }
    for ability in &explanation.abilities {
        lines.push(String::new());
        lines.extend(wrapped(&format!("{}: ", ability.kind.title()), 2, &ability.text));
        let mut last = None;
        for point in &ability.points {
            let heading = if last.replace(point.topic) == Some(point.topic) { "" } else { point.topic.title() };
            lines.extend(wrapped(&format!("{:MARGIN$}", format!("  {heading}")), MARGIN, &point.to_string()));
        }
    }
    lines
}

/// `text` after `opening`, with later lines indented.
fn wrapped(opening: &str, indent: usize, text: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), opening.to_owned());
    for word in text.split_whitespace() {
        if line.chars().count() + word.chars().count() > WIDTH {
            lines.push(std::mem::replace(&mut line, " ".repeat(indent)));
        }
        line.extend([word, " "]);
    }
    lines.push(line);
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

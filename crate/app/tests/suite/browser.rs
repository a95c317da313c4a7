//! A browser with tabs, a history, workers and storage. Nothing answers until a test lets time pass.

use crate::store::Store;
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use unspiral_app::wire::Bytes;
use unspiral_app::worker::{Response, Worker};
use unspiral_app::{Action, App, Call, Effect, HostAction, Module, Place, Platform, Reply, Wake};
use unspiral_reader::TableFile;

#[derive(Clone, Default)]
pub struct Browser {
    clock: Rc<Cell<f64>>,
    draws: Rc<Cell<u32>>,
    pub store: Rc<RefCell<Store>>,
    preferences: Rc<RefCell<String>>,
}

impl Platform for Browser {
    fn now(&self) -> f64 {
        self.clock.replace(self.clock.get() + 0.05)
    }

    fn date(&self) -> f64 {
        self.now()
    }

    fn random(&self) -> u32 {
        self.draws.replace(self.draws.get() + 1)
    }
}

enum Event {
    Action(HostAction),
    Request { task: u32, worker: usize, module: Module, request: Bytes, file: Vec<u8> },
}

pub struct Tab {
    browser: Browser,
    app: App,
    history: Vec<Place>,
    at: usize,
    events: VecDeque<Event>,
    workers: BTreeMap<(u32, usize), (Worker, TableFile)>,
    wakes: (bool, bool, Option<f64>),
    calls: u32,
    /// The latest effect of each kind, as the page would get it.
    told: BTreeMap<String, Value>,
    answers: BTreeMap<u32, (Value, Vec<u8>)>,
    pub downloads: Vec<(String, Vec<u8>)>,
    pub painted: usize,
}

impl Browser {
    pub fn open(&self, hash: &str) -> Tab {
        let mut tab = Tab::new(self.clone(), vec![Place { hash: hash.into(), ..Place::default() }], 0);
        tab.rest();
        tab
    }
}

impl Tab {
    fn new(browser: Browser, history: Vec<Place>, at: usize) -> Self {
        let (place, preferences) = (history[at].clone(), browser.preferences.borrow().clone());
        let mut tab = Self {
            app: App::new(Box::new(browser.clone())),
            browser,
            history,
            at,
            events: VecDeque::new(),
            workers: BTreeMap::new(),
            wakes: Default::default(),
            calls: 0,
            told: BTreeMap::new(),
            answers: BTreeMap::new(),
            downloads: vec![],
            painted: 0,
        };
        tab.tell(HostAction::Start { place, preferences, keeps_work: true, crash: None, lessons: None });
        tab.act(
            json!({ "host": { "layout": [{ "panel": ["input", [400, 400]] }, { "chart": [800, 500] }] } }),
        );
        tab
    }

    pub fn act(&mut self, action: Value) -> &mut Self {
        self.dispatch(serde_json::from_value(action).unwrap(), &[]);
        self
    }

    pub fn tell(&mut self, action: HostAction) {
        self.dispatch(Action::Host(action), &[]);
    }

    fn dispatch(&mut self, action: Action, file: &[u8]) {
        for effect in self.app.dispatch(action) {
            match effect {
                Effect::Wake(Wake::Frame) => self.wakes.0 = true,
                Effect::Wake(Wake::Continue) => self.wakes.1 = true,
                Effect::Wake(Wake::Timer(wait)) => self.wakes.2 = Some(self.browser.now() + wait),
                Effect::Record { place, push: true } => self.push(place),
                Effect::Record { place, .. } => self.history[self.at] = place,
                Effect::Remember(text) => *self.browser.preferences.borrow_mut() = text,
                Effect::FetchLessons => {
                    let text = include_str!("../../../../www/lessons.json").into();
                    self.events.push_back(Event::Action(HostAction::Lessons(Ok(text))));
                }
                Effect::Store { request, what, .. } => {
                    let reply = self.browser.store.borrow_mut().carry_out(what);
                    self.events.push_back(Event::Action(HostAction::Stored { request, reply }));
                }
                Effect::Ask { task, worker, module, request, file: parts } => {
                    let file = parts
                        .iter()
                        .flat_map(|&[start, end]| &file[start as usize..end as usize])
                        .copied()
                        .collect();
                    self.events.push_back(Event::Request { task, worker, module, request, file });
                }
                // A request that is under way still gets its reply, as one that was posted just before would.
                Effect::End { .. } => {}
                Effect::Paint { updates, .. } => self.painted += updates.len(),
                Effect::Download(name) => self.downloads.push((name, file.into())),
                Effect::Answer { call, answer } => {
                    _ = self.answers.insert(call, (json!(answer), file.into()))
                }
                other => {
                    let told = json!(other);
                    self.told.insert(told["kind"].as_str().unwrap().into(), told["value"].clone());
                }
            }
        }
    }

    fn push(&mut self, place: Place) {
        self.history.truncate(self.at + 1);
        self.history.push(place);
        self.at += 1;
    }

    fn deliver(&mut self, event: Event) {
        let (task, worker, module, Bytes(request), file) = match event {
            Event::Action(action) => return self.tell(action),
            Event::Request { task, worker, module, request, file } => (task, worker, module, request, file),
        };
        let (lab, reader) = self.workers.entry((task, worker)).or_default();
        let response = match module {
            Module::Lab => lab.answer(request, &file),
            Module::Reader => reader.answer(&request, file).map(|bytes| Response::Record(Bytes(bytes))),
        };
        let (reply, file) = match response {
            Ok(Response::Record(bytes)) => (Reply::Record(bytes), vec![]),
            Ok(Response::File { bytes, .. }) => (Reply::File, bytes),
            // In place of pixels, what the last picture says of itself.
            Ok(Response::Pictures(mut all)) => {
                (Reply::File, (all.draw)(all.seconds.len() - 1).description.into())
            }
            Err(error) => (Reply::Refusal(error.0), vec![]),
        };
        self.dispatch(Action::Host(HostAction::Reply { task, worker, reply }), &file);
    }

    /// Lets one thing happen. Gives false if nothing is due before `deadline`.
    pub fn turn(&mut self, deadline: f64) -> bool {
        let now = self.browser.now();
        if let Some(event) = self.events.pop_front() {
            self.deliver(event);
        } else if self.wakes.2.take_if(|due| *due <= now).is_some() {
            self.tell(HostAction::Timer);
        } else if std::mem::take(&mut self.wakes.0) {
            self.browser.clock.set(now + 16.0);
            self.tell(HostAction::Frame(now + 16.0));
        } else if std::mem::take(&mut self.wakes.1) {
            self.tell(HostAction::Continue);
        } else {
            self.browser.clock.set(self.wakes.2.unwrap_or(deadline).min(deadline).max(now));
        }
        now < deadline
    }

    pub fn wait(&mut self, milliseconds: f64) -> &mut Self {
        let deadline = self.browser.now() + milliseconds;
        while self.turn(deadline) {}
        self
    }

    /// Long enough for a small run to be trained, drawn and saved.
    pub fn rest(&mut self) -> &mut Self {
        self.wait(1000.0)
    }

    /// Starts a script's call, and gives its number.
    pub fn begin(&mut self, name: &str, first: Value, second: Value, file: &[u8]) -> u32 {
        self.calls += 1;
        let call = Call {
            id: self.calls,
            name: serde_json::from_value(name.into()).unwrap(),
            arguments: [first, second],
        };
        self.dispatch(Action::Script(call), file);
        self.calls
    }

    pub fn finish(&mut self, call: u32) -> (Value, Vec<u8>) {
        let deadline = self.browser.now() + 60_000.0;
        while !self.answers.contains_key(&call) {
            assert!(self.turn(deadline), "The call was never answered.");
        }
        let (answer, file) = self.answers.remove(&call).unwrap();
        assert_ne!(answer["kind"], "refusal", "{answer}");
        (answer["value"].clone(), file)
    }

    pub fn call(&mut self, name: &str, argument: Value) -> Value {
        let call = self.begin(name, argument, Value::Null, &[]);
        self.finish(call).0
    }

    /// All that is shown, as a project file. Nothing else that is waiting gets a turn.
    pub fn project(&mut self) -> Value {
        let call = self.begin("export", "project".into(), json!({ "table": true }), &[]);
        let request = self.events.iter().rposition(|event| matches!(event, Event::Request { .. })).unwrap();
        let request = self.events.remove(request).unwrap();
        self.deliver(request);
        serde_json::from_slice(&self.finish(call).1).unwrap()
    }

    pub fn controls(&self) -> &Value {
        &self.told["controls"]
    }

    pub fn told(&self, kind: &str) -> &Value {
        self.told.get(kind).unwrap_or(&Value::Null)
    }

    pub fn has_heard(&self, kind: &str) -> bool {
        self.told.contains_key(kind)
    }

    pub fn is_asleep(&self) -> bool {
        self.wakes == (false, false, None) && self.events.is_empty()
    }

    pub fn message(&self) -> &str {
        self.told["notices"]["message"]["text"].as_str().unwrap_or_default()
    }

    pub fn epoch(&self) -> u64 {
        self.told["transport"]["epoch"].as_u64().unwrap()
    }

    pub fn reload(&mut self) -> &mut Self {
        self.tell(HostAction::Leave);
        *self = Self::new(self.browser.clone(), self.history.clone(), self.at);
        self.rest()
    }

    pub fn duplicate(&self) -> Self {
        let mut history = self.history.clone();
        history[self.at].tab = None;
        Self::new(self.browser.clone(), history, self.at)
    }

    /// Back, or Forward.
    pub fn travel(&mut self, steps: isize) -> &mut Self {
        if let Some(at) = self.at.checked_add_signed(steps).filter(|&at| at < self.history.len()) {
            self.at = at;
            self.tell(HostAction::Arrive(self.history[at].clone()));
        }
        self
    }

    /// As by editing the address.
    pub fn visit(&mut self, hash: &str) -> &mut Self {
        self.push(Place { hash: hash.into(), ..Place::default() });
        self.travel(0)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.act(json!({ "lab": { "set": { "key": key, "value": value.into(), "continued": false } } }))
    }

    pub fn enter(&mut self, field: Value, text: &str) -> &mut Self {
        self.act(json!({ "type": { "field": field, "text": text } }))
    }

    pub fn go_to(&mut self, epoch: u32) -> &mut Self {
        self.act(json!({ "lab": { "goTo": epoch } })).rest()
    }

    /// A short stroke, at a height from 0 to 1.
    pub fn paint(&mut self, height: f64) -> &mut Self {
        let y = 60.0 + 280.0 * height;
        self.act(json!({ "brush": { "on": true } }))
            .act(json!({ "pointer": { "down": { "panel": "input", "at": [150, y], "touch": false } } }))
            .act(json!({ "pointer": { "move": { "panel": "input", "at": [170, y] } } }))
            .act(json!({ "pointer": "up" }))
    }

    /// Drops a table that differs for each name, and leaves its preview open.
    pub fn drop_table(&mut self, name: &str) -> &mut Self {
        self.drop_files(&[(name, table(name).as_bytes())])
    }

    pub fn drop_files(&mut self, files: &[(&str, &[u8])]) -> &mut Self {
        let about = |(name, bytes): &(&str, &[u8])| json!({ "name": name, "size": bytes.len(), "start": bytes[..bytes.len().min(200)] });
        let action = json!({ "file": { "open": Vec::from_iter(files.iter().map(about)) } });
        let joined: Vec<u8> = files.iter().flat_map(|(_, bytes)| bytes.to_vec()).collect();
        self.dispatch(serde_json::from_value(action).unwrap(), &joined);
        self
    }

    pub fn open_table(&mut self, name: &str) -> &mut Self {
        self.drop_table(name).rest().act(json!({ "file": "useTable" })).rest()
    }

    /// Starts six runs of so many epochs.
    pub fn run_seeds(&mut self, epochs: usize) -> &mut Self {
        self.act(json!({ "compare": { "tab": "seeds" } }))
            .enter("seeds".into(), "2")
            .enter("compareEpochs".into(), &epochs.to_string())
            .act(json!({ "compare": "run" }))
    }

    pub fn open_work(&mut self, id: &str) -> &mut Self {
        self.act(json!({ "go": { "work": id } }))
    }

    pub fn delete_work(&mut self, id: &str) -> &mut Self {
        self.act(json!({ "dialog": "recent" }))
            .wait(1.0)
            .act(json!({ "dialog": { "inRecent": { "delete": id } } }))
            .wait(1.0)
    }
}

pub fn table(name: &str) -> String {
    let row = |row: usize| {
        format!("{},{},{}\n", row as f64 * 1.5, (row * 7 % 11) as f64 / 4.0, ["no", "yes"][row % 2])
    };
    format!("size of {name},weight,label\n{}", (0..20).map(row).collect::<String>())
}

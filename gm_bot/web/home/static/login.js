// Shows what a link or a code would do. Only a tap uses it.
import { button, byId, call, copy, randomText } from "./calls.js";

const request = randomText(); // so that a second tap gets the reply that the first one lost

function show(id, title, trouble = "") {
  for (const each of ["offer", "welcome", "ways"]) byId(each).hidden = each !== id;
  byId("title").textContent = title;
  byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
  if (id !== "ways") byId("title").focus();
}

function offer(title, text, buttons, note = "") {
  byId("offer-text").textContent = text;
  byId("offer-note").textContent = note;
  byId("offer-buttons").replaceChildren(...buttons);
  show("offer", title);
}

async function signIn(body) {
  const buttons = [...byId("offer-buttons").children];
  for (const each of buttons) each.disabled = true;
  const reply = await call("api/login", { ...body, request });
  for (const each of buttons) each.disabled = false;
  if (reply.error) return show(reply.status === 401 ? "ways" : "offer", "Sign in", reply.error);
  history.replaceState(null, "", "login");
  if (!reply.code) return goHome();
  byId("code").textContent = reply.code;
  show("welcome", `Welcome, ${reply.name}`);
}

const goHome = () => location.replace("home");

async function look(proof) {
  const link = await call("login/look", proof);
  if (link.error) {
    const me = proof.token && (await call("api/me"));
    if (!me?.name) return show("ways", "Sign in", link.error);
    const text = `That link no longer works, but this browser is signed in as ${me.name}.`;
    return offer(`Hello, ${me.name}`, text, [button("Go to my games", goHome, true)]);
  }
  const { name, signed_in_as: own } = link;
  const tap = (text, more, isMain) => button(text, () => signIn({ ...proof, ...more }), isMain);
  const replaces = own ? `It takes the place of ${own} in this browser.` : "";
  const invites = `${link.inviter ?? "A friend"} has invited you to play${link.title ? ` ${link.title}` : ""}.`;
  if (link.is_inviter) {
    offer(`This link is for ${name}`, `Send it to ${name}. It is still unused.`, [button("Go to my games", goHome, true)]);
  } else if (link.is_signed_in) {
    offer(`Hello, ${name}`, "This browser is signed in already, so that is still unused.", [button("Go to my games", goHome, true)]);
  } else if (link.invitation && own) {
    const buttons = [tap(`Take the seat as ${own}`, { as_myself: true }, true), tap(`I am not ${own}: join as ${name}`)];
    offer("You are invited", `${invites} This browser is signed in as ${own}.`, buttons);
  } else if (link.invitation) {
    const note = "The link works once, so open it in the browser that you mean to play in. You stay signed in there.";
    offer("You are invited", invites, [tap(`Join as ${name}`, {}, true)], note);
  } else if (link.in_doubt) {
    const where = link.browsers.length ? `, with ${[...new Set(link.browsers)].join(" and ")}` : "";
    const afresh = () => {
      const text = `Whoever signed in as ${name} before is shut out. You get their seats, and begin with a record of your own.`;
      offer("Begin afresh?", text, [tap("Begin afresh", { first_time: true }, true), button("Back", () => look(proof))]);
    };
    const buttons = [tap("Yes, that was me"), button("No, this is my first time", afresh)];
    offer(`Sign in as ${name}`, `Someone has signed in as ${name} before${where}. Was that you?`, buttons, replaces);
  } else {
    offer(`Sign in as ${name}`, "This browser will stay signed in.", [tap(`Sign in as ${name}`, {}, true)], replaces);
  }
}

const tokenIn = (text) => text.match(/#([0-9a-f]{32})/)?.[1];

function begin() {
  if (location.hash.length > 1) look({ token: tokenIn(location.hash) ?? location.hash.slice(1) });
  else show("ways", "Sign in");
}

byId("typed")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("secret").value;
  look(tokenIn(text) ? { token: tokenIn(text) } : { code: text });
});
byId("copy-code").onclick = (event) => copy(byId("code"), event.target);
addEventListener("hashchange", begin);
begin();

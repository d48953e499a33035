/** What the page itself says, when there is no app to say it. */

/** The club's name, which the host has put in the page, or else the program's. */
export const HOST_NAME = document.title;

const en = {
  connecting: "Finding you a seat…",
  lost: "Reconnecting… Your seat is kept.",
  unreached: "The host does not answer. Trying again…",
  stopping: "The host has stopped. Your game is saved, and comes back with it.",
  no_socket: "The host answers, but something on the way blocks its WebSocket. Trying again…",
  host_full: "The host is full. Waiting for a place…",
  address_full: "The host has too many connections from your address. Waiting for a place…",
  password: "This host is private. What is its password?",
  wrong_password: "That is not the password.",
  too_many_guesses: "Too many wrong guesses. Try again in a minute.",
  unlinked: "This host is private. If it lists your SSH key, come in by ssh, ask for a link code under “Ladder and profile”, in “Your devices”, and type it here. If not, ask its owner to list your key.",
  wrong_code: "That link code is wrong, used or expired. Ask for another.",
  cleartext: "This address is not encrypted, and you have left the host's network. Reload the page to see the other ways in.",
  elsewhere: "You are already playing in another tab of this browser. Move here?",
  moved: "You have moved to another tab.",
  move: "Play in this tab",
  banned: "You are banned from this host.",
  ends: "It ends",
  address_banned: "This host keeps out your address, which others may share. Come from another network.",
  removed: "The host removed you.",
  idle: "You were away for a long time. Your games are saved.",
  left: "Thanks for playing.",
  fault: "The host ran into a fault. Your games are saved.",
  enter: "Come in",
  again: "Come back",
  text: "Type here",
  share: "Share the link",
  copy: "Copy the link",
  copied: "Link copied",
  uncopied: "Copy it from the box",
  plain: "Plain mode, for screen readers",
  drawn: "cardtable, drawn on a canvas. For a screen reader, press Alt+Shift+P, or follow this page's first link: plain mode.",
  heading: `${HOST_NAME}, plain mode`,
  other: "The full table",
  prompt: "A number, a move or a command",
  send: "Send",
};

/** @type {typeof en} */
const fr = {
  connecting: "On vous trouve une place…",
  lost: "Reconnexion… Votre place est gardée.",
  unreached: "L'hôte ne répond pas. Nouvel essai…",
  stopping: "L'hôte s'est arrêté. Votre partie est sauvegardée, et reviendra avec lui.",
  no_socket: "L'hôte répond, mais son WebSocket est bloqué en chemin. Nouvel essai…",
  host_full: "L'hôte est complet. En attente d'une place…",
  address_full: "L'hôte a trop de connexions venant de votre adresse. En attente d'une place…",
  password: "Cet hôte est privé. Quel est son mot de passe\u00a0?",
  wrong_password: "Ce n'est pas le bon mot de passe.",
  too_many_guesses: "Trop d'essais erronés. Réessayez dans une minute.",
  unlinked: "Cet hôte est privé. Si votre clé SSH est sur sa liste, entrez par ssh, demandez un code de liaison sous «\u00a0Classement et profil\u00a0», dans «\u00a0Vos appareils\u00a0», et tapez-le ici. Sinon, demandez à son propriétaire d'ajouter votre clé.",
  wrong_code: "Ce code de liaison est faux, déjà utilisé ou expiré. Demandez-en un autre.",
  cleartext: "Cette adresse n'est pas chiffrée, et vous avez quitté le réseau de l'hôte. Rechargez la page pour voir les autres accès.",
  elsewhere: "Vous jouez déjà dans un autre onglet de ce navigateur. Continuer ici\u00a0?",
  moved: "Vous avez changé d'onglet.",
  move: "Jouer dans cet onglet",
  banned: "Cet hôte vous a banni.",
  ends: "Cela prend fin",
  address_banned: "Cet hôte refuse votre adresse, que d'autres partagent peut-être. Venez d'un autre réseau.",
  removed: "L'hôte vous a retiré.",
  idle: "Vous n'avez rien fait depuis longtemps. Vos parties sont sauvegardées.",
  left: "Merci d'avoir joué.",
  fault: "L'hôte a rencontré une erreur. Vos parties sont sauvegardées.",
  enter: "Entrer",
  again: "Revenir",
  text: "Écrivez ici",
  share: "Partager le lien",
  copy: "Copier le lien",
  copied: "Lien copié",
  uncopied: "Copiez-le dans le cadre",
  plain: "Mode texte, pour les lecteurs d'écran",
  drawn: "cardtable, dessiné sur un canevas. Avec un lecteur d'écran, faites Alt+Maj+P, ou suivez le premier lien de la page\u00a0: le mode texte.",
  heading: `${HOST_NAME}, mode texte`,
  other: "La table dessinée",
  prompt: "Un numéro, un coup ou une commande",
  send: "Envoyer",
};

/** @type {Record<string, Record<string, string>>} */
const WORDS = { en, fr };

/** The browser's, the best liked first. */
export const languages = [...new Set(navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()))].slice(0, 12);

document.documentElement.lang = languages.find((language) => language in WORDS) ?? "en";

/** In the page's language, which the app may change. @param {string} name @returns {string | undefined} */
export const say = (name) => (WORDS[document.documentElement.lang] ?? en)[name];

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

/** Such as "in 3 days". @param {number} seconds */
export function inTime(seconds) {
  const [unit, length] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(document.documentElement.lang).format(Math.round(seconds / length), unit);
}

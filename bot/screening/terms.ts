// The offensive terms, in lower case. Each also matches its plural in -s.

export interface TermList {
  /** Match only as whole words, so that "Anusha" and "Scunthorpe" pass. */
  words: string[];
  /** Match inside any word. The few ordinary words that hold one are in `INNOCENT_PHRASES`. */
  stems: string[];
}

const listed = (text: string): string[] => text.trim().split(/,\s+/);

export const HATE: TermList = {
  words: listed(`
    beaner, ching chong, chingchong, chink, coon, darkie, darky, dyke, fag, gook, gyppo, jap, jigaboo, kaffir, kike,
    niggah, niggaz, nigga, paki, porch monkey, raghead, retard, retarded, shemale, spastic, spic, towelhead, trannie,
    tranny, wetback, wog, wop, zipperhead,
    aryan brotherhood, gas the jew, heilhitler, hitler, kill all black, kill all gay, kill all jew, kill all muslim,
    kill the jew, kkk, ku klux, nazi, neonazi, sieg heil, siegheil, white power, whitepower, white supremacy,
    bougnoule, judensau, kanake, maricon, sudaca, untermensch, youpin`),
  stems: ['nigger', 'faggot'],
};

export const OBSCENITY: TermList = {
  words: listed(`
    anal, anus, arse, arsehole, ass, asses, asshat, asshole, bastard, bestiality, bitch, bitches, bitchy, bollocks,
    boob, bullshit, buttplug, cock, cuck, cum, cumshot, cunt, deepthroat, dick, dickhead, dipshit, dumbass, ejaculate,
    fck, fellatio, fisting, gangbang, hentai, incest, jackass, jerk off, jizz, orgasm, orgy, paedo, paedophile, pedophile,
    penis, piss, porn, porno, pussies, pussy, rape, raped, raping, rapist, semen, sex, shit, shite, shithead, shithole,
    shitstorm, shitting, shitty, slut, slutty, tits, titties, twat, vagina, wank, wanker, whore,
    arschloch, caralho, cazzo, connard, fotze, gilipollas, hurensohn, kurwa, mierda, putain, salope, vaffanculo`),
  stems: ['fuck', 'blowjob', 'handjob', 'cocksuck', 'dildo', 'masturbat'],
};

/** Ordinary phrases that hold a listed term. */
export const INNOCENT_PHRASES = listed(`
  bastard sword, chink in, chink of, chinks in, chinks of, cock a doodle, cum laude, dick whittington, doo wop,
  effet a retard, en retard, kaffir lime, maine coon, moby dick, offa s dyke, pussy cat, pussy willow, snigger, spic and span, van dyke, white power ranger`);

"""Model-written sample texts."""

import random

TITLE = "Vlada ograničila cijene goriva"
ARTICLE = (
    "Vlada Republike Hrvatske ograničila je cijene goriva na tri mjeseca. Ministar financija "
    "rekao je da državni proračun može podnijeti manje trošarine. Prema podacima Europske unije, "
    "cijene goriva rastu zbog skuplje nafte.\n\nHrvatska narodna banka (HNB) očekuje da će "
    "inflacija usporiti. U HNB-u dodaju da o cijenama goriva ovisi i turizam. Vlada će izmjene "
    "Zakona o radu poslati u Sabor, a Europskoj uniji predložiti zajedničku nabavu plina."
)

SUBJECTS = {
    "sport": "nogomet utakmica trener stadion prvenstvo navijač vratar sudac momčad igrač",
    "novac": "banka kredit kamata inflacija štednja dionica burza valuta dug porez",
    "zdravlje": "bolnica liječnik cjepivo pacijent terapija lijek virus operacija bolest klinika",
}
_FRAMES = ("Tema je {}.", "Spominje se i {}.", "Danas je {} u središtu.", "Tu je i {}.")


def archive(size, *, tagged=False, seed=0):
    """Documents on one subject each. Editors here always tag a subject's last two words."""
    choose = random.Random(seed)
    documents = []
    for number in range(size):
        words = list(SUBJECTS.values())[number % len(SUBJECTS)].split()
        drawn = [*choose.choices(words[:-2], k=20), *words[-2:]]
        text = " ".join(choose.choice(_FRAMES).format(word) for word in drawn)
        tags = [words[-2].upper(), words[-1]] if tagged else []
        documents.append({"id": f"d{number}", "title": "", "text": text, "keyphrases": tags})
    return documents


# A desk's tag, with the phrase in the nominative, the genitive and the locative.
_DESK_TAGS = {
    "državni proračun": ("Državni proračun", "državnog proračuna", "državnom proračunu"),
    "minimalac": ("Minimalac", "minimalca", "minimalcu"),
    "Kamatna Stopa": ("Kamatna stopa", "kamatne stope", "kamatnoj stopi"),
    "europska unija": ("Europska unija", "Europske unije", "Europskoj uniji"),
    "Slavonski Brod": ("Slavonski Brod", "Slavonskog Broda", "Slavonskom Brodu"),
    "INFLACIJA": ("Inflacija", "inflacije", "inflaciji"),
    "hnb": ("HNB", "HNB-a", "HNB-u"),
    "Zakon o radu": ("Zakon o radu", "Zakona o radu", "Zakonu o radu"),
}
_DESK_FRAMES = ("{} opet je u vijestima.", "Zabrinuti su zbog {}.", "Jučer su govorili o {}.")


def desk_archive(size, *, seed=0):
    """Documents that end with two inflected phrases, which are their tags."""
    choose, documents = random.Random(seed), archive(size, seed=seed)
    for document in documents:
        document["keyphrases"] = choose.sample(list(_DESK_TAGS), 2)
        for tag in document["keyphrases"]:
            for case in choose.sample(range(3), 2):
                document["text"] += " " + _DESK_FRAMES[case].format(_DESK_TAGS[tag][case])
    return documents


# Words of a beat that `archive` lacks.
WEATHER = "kiša vjetar oluja snijeg prognoza temperatura oblak magla bura mraz"


def reports(size, words, tags, *, seed=0):
    """Documents that list some of these words, so that none is a near copy of another."""
    choose = random.Random(f"{words}{seed}")
    lists = (", ".join(choose.choices(words.split(), k=24)) for _ in range(size))
    return [{"title": "", "text": f"Teme su {listed}.", "keyphrases": tags} for listed in lists]


def beats(size, *, seed=0):
    """Each is tagged with its subject's last word, and with the subject, which no text names."""
    return [
        document | {"text": f"{document['text']} Tu je i {words.split()[-1]}."}
        for subject, words in SUBJECTS.items()
        for document in reports(
            size // len(SUBJECTS), words.rpartition(" ")[0], [subject, words.split()[-1]], seed=seed
        )
    ]

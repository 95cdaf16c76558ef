// A model-written article, so that the first visit has something to show.

export const SAMPLE = {
  title: "Vlada ograničila cijene goriva, HNB očekuje sporiju inflaciju",
  text: `Vlada je u ponedjeljak ograničila cijene goriva na tri mjeseca i smanjila trošarine na dizel i benzin. U Ministarstvu financija procjenjuju da će mjera državni proračun stajati oko 90 milijuna eura.

Prema podacima Europske unije, cijene goriva rastu već peti mjesec zaredom zbog skuplje nafte. Hrvatska narodna banka (HNB) ipak očekuje da će inflacija do kraja godine usporiti. U HNB-u upozoravaju da o cijenama goriva ovise i troškovi prijevoza, hrane i turizma.

Sindikati smatraju da to nije dovoljno. Traže povećanje minimalne plaće i izmjene Zakona o radu, jer je inflacija, kažu, pojela rast plaća. Vlada će Europskoj uniji predložiti i zajedničku nabavu plina, a o državnom proračunu Sabor će raspravljati u studenome.`,
};

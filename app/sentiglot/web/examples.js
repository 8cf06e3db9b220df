// Texts to start with. The page offers those whose language is served.

import { find } from "./catalogue.js";

export const EXAMPLES = {
  deu: "Das Wetter ist nicht gut, aber das Essen ist wunderbar und alle sind sehr freundlich 😊",
  eng: "The weather was not good, but the food was wonderful and everyone was very kind 😊",
  spa: "El hotel es bonito, pero el servicio fue horrible y la comida no era buena.",
  swh: "Asante sana rafiki, chakula kilikuwa kizuri na tuna furaha kubwa!",
  hau: "Wannan labari ba shi da kyau, mutane suna cikin tsoro da wahala.",
  arb: "المكان جميل والطعام رائع، لكن الخدمة بطيئة.",
  hin: "यह फ़िल्म बहुत सुंदर है, मुझे बहुत खुशी हुई।",
  cmn: "这家饭店很漂亮，但是服务太糟糕了，我很失望。",
};

export const exampleLanguages = () => Object.keys(EXAMPLES).filter(find);

import { fold } from './language/words.ts';

export interface City {
  name: string;
  country: string;
  countryCode: string;
  latitude: number;
  longitude: number;
  timeZone: string;
  /** The made-up weather: degrees Celsius, and a WMO code. */
  temperature: number;
  weatherCode: number;
}

const TABLE = `
Amsterdam,Netherlands,NL,52.37,4.89,Europe/Amsterdam,12,53
Athens,Greece,GR,37.98,23.73,Europe/Athens,25,0
Auckland,New Zealand,NZ,-36.85,174.76,Pacific/Auckland,17,80
Bangkok,Thailand,TH,13.75,100.5,Asia/Bangkok,32,95
Barcelona,Spain,ES,41.39,2.16,Europe/Madrid,22,1
Beijing,China,CN,39.91,116.4,Asia/Shanghai,16,1
Bengaluru,India,IN,12.97,77.59,Asia/Kolkata,26,2
Bergen,Norway,NO,60.39,5.32,Europe/Oslo,9,65
Berlin,Germany,DE,52.52,13.41,Europe/Berlin,14,3
Bogotá,Colombia,CO,4.61,-74.08,America/Bogota,15,80
Boston,United States,US,42.36,-71.06,America/New_York,13,2
Brussels,Belgium,BE,50.85,4.35,Europe/Brussels,12,61
Buenos Aires,Argentina,AR,-34.61,-58.38,America/Argentina/Buenos_Aires,21,1
Cairo,Egypt,EG,30.06,31.25,Africa/Cairo,31,0
Cape Town,South Africa,ZA,-33.93,18.42,Africa/Johannesburg,20,1
Chicago,United States,US,41.85,-87.65,America/Chicago,11,3
Copenhagen,Denmark,DK,55.68,12.57,Europe/Copenhagen,11,3
Delhi,India,IN,28.65,77.23,Asia/Kolkata,33,0
Dubai,United Arab Emirates,AE,25.08,55.31,Asia/Dubai,36,0
Dublin,Ireland,IE,53.33,-6.25,Europe/Dublin,11,51
Edinburgh,United Kingdom,GB,55.95,-3.2,Europe/London,10,61
Helsinki,Finland,FI,60.17,24.94,Europe/Helsinki,-2,71
Hong Kong,Hong Kong,HK,22.28,114.17,Asia/Hong_Kong,27,2
Honolulu,United States,US,21.31,-157.86,Pacific/Honolulu,28,1
Istanbul,Türkiye,TR,41.01,28.95,Europe/Istanbul,19,2
Jakarta,Indonesia,ID,-6.21,106.85,Asia/Jakarta,30,81
Kathmandu,Nepal,NP,27.7,85.32,Asia/Kathmandu,19,1
Kolkata,India,IN,22.56,88.36,Asia/Kolkata,31,2
Kyiv,Ukraine,UA,50.45,30.52,Europe/Kyiv,12,2
Kyoto,Japan,JP,35.02,135.75,Asia/Tokyo,19,1
Lagos,Nigeria,NG,6.45,3.39,Africa/Lagos,29,81
Lima,Peru,PE,-12.04,-77.03,America/Lima,21,1
Lisbon,Portugal,PT,38.73,-9.15,Europe/Lisbon,22,0
London,United Kingdom,GB,51.51,-0.13,Europe/London,12,63
Los Angeles,United States,US,34.05,-118.24,America/Los_Angeles,24,0
Madrid,Spain,ES,40.42,-3.7,Europe/Madrid,24,0
Melbourne,Australia,AU,-37.81,144.96,Australia/Melbourne,17,2
Mexico City,Mexico,MX,19.43,-99.13,America/Mexico_City,21,2
Miami,United States,US,25.77,-80.19,America/New_York,29,95
Montréal,Canada,CA,45.51,-73.59,America/Toronto,-4,73
Moscow,Russia,RU,55.75,37.62,Europe/Moscow,-3,73
Mumbai,India,IN,19.07,72.88,Asia/Kolkata,30,82
Munich,Germany,DE,48.14,11.58,Europe/Berlin,13,2
Nairobi,Kenya,KE,-1.28,36.82,Africa/Nairobi,23,2
New York,United States,US,40.71,-74.01,America/New_York,16,1
Oslo,Norway,NO,59.91,10.75,Europe/Oslo,8,2
Paris,France,FR,48.85,2.35,Europe/Paris,16,2
Paris,United States,US,33.66,-95.56,America/Chicago,26,0
Prague,Czechia,CZ,50.09,14.42,Europe/Prague,13,3
Reykjavík,Iceland,IS,64.14,-21.9,Atlantic/Reykjavik,0,85
Rio de Janeiro,Brazil,BR,-22.91,-43.18,America/Sao_Paulo,28,1
Rome,Italy,IT,41.89,12.51,Europe/Rome,23,0
San Francisco,United States,US,37.77,-122.42,America/Los_Angeles,15,45
Santiago,Chile,CL,-33.46,-70.65,America/Santiago,20,0
São Paulo,Brazil,BR,-23.55,-46.64,America/Sao_Paulo,24,80
Seattle,United States,US,47.61,-122.33,America/Los_Angeles,11,61
Seoul,South Korea,KR,37.57,126.98,Asia/Seoul,15,1
Shanghai,China,CN,31.22,121.46,Asia/Shanghai,20,3
Singapore,Singapore,SG,1.29,103.85,Asia/Singapore,30,95
Stockholm,Sweden,SE,59.33,18.07,Europe/Stockholm,9,2
Sydney,Australia,AU,-33.87,151.21,Australia/Sydney,23,0
Tokyo,Japan,JP,35.69,139.69,Asia/Tokyo,18,1
Toronto,Canada,CA,43.71,-79.4,America/Toronto,10,3
Vancouver,Canada,CA,49.25,-123.12,America/Vancouver,11,63
Vienna,Austria,AT,48.21,16.37,Europe/Vienna,15,1
Warsaw,Poland,PL,52.23,21.01,Europe/Warsaw,12,3
Washington,United States,US,38.9,-77.04,America/New_York,18,2
Zürich,Switzerland,CH,47.37,8.55,Europe/Zurich,12,3`;

export const CITIES: City[] = TABLE.trim()
  .split('\n')
  .map((row) => {
    const cells = row.split(',');
    const text = (column: number) => cells[column] ?? '';

    return {
      name: text(0),
      country: text(1),
      countryCode: text(2),
      latitude: Number(text(3)),
      longitude: Number(text(4)),
      timeZone: text(5),
      temperature: Number(text(6)),
      weatherCode: Number(text(7)),
    };
  });

export function isIn(city: City, country: string): boolean {
  return [city.country, city.countryCode].map(fold).includes(fold(country));
}

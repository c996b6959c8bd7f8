/**
 * Topic, subtopic, and the WordNet 3.1 nouns that head it: `law` is that word's first sense, and `music#3` its third.
 * Model-labelled.
 */
export const WORDNET_TOPICS: Record<string, Record<string, string>> = {
  Agriculture: {
    Farming:
      'farming farm farmer farm_machine farm_building farmland crop#2 crop agronomy fertilizer farmhand pesticide irrigation cereal',
    Livestock: 'livestock animal_husbandry domestic_fowl cattle herder#2 fodder#2',
    Gardening: 'gardening garden gardener orchard greenhouse forestry',
    'Food and drink':
      'food food#2 cooking cook restaurant kitchen kitchen_utensil kitchen_appliance recipe eating bakery brewery',
  },
  'Applied sciences': {
    Engineering: 'engineering#2 technology engineer metallurgy aeronautics mining mine',
    Architecture:
      'architecture architecture#2 architecture#3 architect architectural_style building construction bridge tower masonry#3 building_material housing structural_member',
    Transport:
      'vehicle conveyance#3 transportation_system transportation#2 road airport railway air_travel seafaring driving#2 navigation aviator driver sailor airline#2 traffic',
    Manufacturing: 'factory industry#2 plant',
  },
  Arts: {
    Music:
      'music music#2 music#3 musician musician#2 musical_instrument musical_organization music_genre musical_notation concert album singing musical_performance',
    'Visual arts':
      'art art#2 artist fine_arts painting#2 artistic_movement picture sculpture gallery#3 museum design drawing#2 illustration',
    Photography: 'photography photography#2 photograph photographer camera photographic_equipment',
    'Performing arts': 'performing_arts dancing dancer dramaturgy theater play actor ballet choreography',
    Crafts: 'handicraft handicraft#2 needlework pottery',
  },
  Belief: {
    Religion:
      'religion religion#2 theology theology#2 religious_person spiritual_leader place_of_worship religious_ceremony worship sacred_text theologian deity prayer saint sin#2 clergy religious_holiday prophet#2 heaven#2 atheism soul old_testament new_testament',
    Mythology: 'mythology myth mythical_being spiritual_being legend folklore imaginary_place monster',
    Occult: 'astrology magic occultism divination#2 superstition sorcerer ghost#3',
  },
  Business: {
    Companies:
      'company enterprise#2 business businessperson executive management management#2 shareholder merger employer place_of_business',
    Commerce:
      'commerce transaction commercial_enterprise#2 merchandise customer consumer ad brand market market#2 sale price#2 price industry commodity_exchange',
    Finance:
      'finance finance#2 financial_institution assets liabilities medium_of_exchange money monetary_unit security#4 stock_exchange capitalist#2 investor investing accounting#2 outgo insurance bankruptcy#2 interest_rate fund',
    Economics: 'economics economy economist economic_process economic_condition economic_policy tax',
    Work: 'occupation employment#2 employment unemployment employee union wage workplace',
  },
  Chronology: {
    Calendar: 'calendar calendar_month calendar_day day_of_the_week season#2 century decade millennium chronology',
    Timekeeping: 'timepiece time_unit clock_time time_zone',
    Eras: 'era geological_time',
  },
  Culture: {
    Sports:
      'sport athletic_game athlete sports_equipment contest team coach stadium playing_field championship tournament league player sportsman referee goal#2 ball score#10 athletic_facility',
    Games: 'game game#3 game_equipment plaything gambling puzzle#2 computer_game',
    'Film and television':
      'movie film_maker television broadcast broadcast#2 film_director cinema#2 screenplay actor animation#5 cartoon#2',
    Entertainment:
      'entertainment entertainer show#3 celebrity comedy wit fictional_character festival#2 party#4 nightclub comic_strip',
    Fashion: 'clothing fashion#3 footwear#2 jewelry cosmetic hairdo fabric',
    Leisure: 'travel tourism tourist vacation hotel pastime resort',
    Traditions: 'culture culture#2 tradition custom holiday#2 ceremony',
  },
  Education: {
    Schools:
      'educational_institution school#2 university#2 campus classroom academic_degree library academic_department',
    Teaching:
      'education education#2 education#4 educator course lesson textbook curriculum examination#2 lecture tutorial',
    Learning: 'learning student scholar#2 alumnus literacy homework scholarship reference_book',
  },
  Environment: {
    Ecology:
      'ecology ecology#2 ecosystem environment#2 habitat biome conservation#2 environmentalist environmentalism biodiversity wildlife natural_resource deforestation#2',
    Pollution: 'pollution pollutant waste recycling greenhouse_gas smog exhaust',
    Climate:
      'climate climate_change greenhouse_effect weather atmospheric_phenomenon meteorology meteorology#2 drought',
    Energy: 'fuel alternative_energy solar_energy power_station',
  },
  Geography: {
    Countries: 'country#2 country continent administrative_district inhabitant',
    Cities: 'municipality capital#3 village#2 port',
    Regions: 'geographical_area geography map',
    'Land and water': 'land#4 body_of_water geological_formation mountain_peak',
  },
  Health: {
    Medicine:
      'medicine medicine#3 medical_science health_professional medical_care treatment medical_procedure medical_instrument medical_building patient health_care health#2 health',
    Diseases: 'ill_health disorder symptom infectious_agent injury sick_person epidemic disability abnormality',
    Drugs: 'drug medicine#2 vaccine',
    'The body': 'body_part body_substance pregnancy anatomy physiology',
    Fitness: 'exercise fitness#2 nutrition diet vitamin yoga#2 hygiene',
  },
  History: {
    'The past':
      'history history#2 history#3 historian historic_period antiquity middle_ages archeology civilization heraldry monument',
    War: 'war military_action military military_unit serviceman weaponry weapon warship defensive_structure revolution#2',
    Rulers: 'sovereign dynasty empire#2 aristocrat royalty#2',
  },
  Humanities: {
    Philosophy: 'philosophy#2 philosopher philosophical_doctrine ethics#2 morality humanistic_discipline',
    Literature:
      'literature literature#2 literary_composition writer book poetry writing writing_style prosody#3 literary_study essay biography',
  },
  Language: {
    Languages: 'language natural_language dialect translation',
    Linguistics:
      'linguistics linguist grammar phonetics language_unit grammatical_category grammatical_relation rhetorical_device vocabulary#2 dictionary',
    'Writing systems': 'orthography alphabet punctuation#2',
  },
  Law: {
    'Legal systems': 'law law#2 law#5 legal_document contract legal_right legislation copyright patent',
    Courts: 'court due_process lawyer judge jury litigant verdict judgment#3 testimony',
    Crime: 'crime criminal murder terrorism terrorist terrorist_organization fraud',
    Policing: 'police lawman correctional_institution prisoner punishment detective law_enforcement_agency arrest',
  },
  Life: {
    Animals: 'animal zoology#2 animal_group zoo',
    Plants: 'plant#2 plant_part botany#2 fungus vegetation',
    Biology:
      'biology life_science biologist taxonomic_group microorganism cell#2 gene chromosome organic_process macromolecule',
  },
  Mathematics: {
    'Pure mathematics':
      'mathematics mathematician mathematical_relation equation theorem mathematical_process calculation matrix',
    Geometry: 'geometry figure#6 curve',
    Statistics: 'statistics statistic statistical_method probability',
    Logic: 'logic algorithm',
  },
  Nature: {
    Landscapes: 'nature#3 geological_formation body_of_water forest#2 forest wilderness#3 desert landscape park',
    'The Earth': 'earth earth_science geological_phenomenon mineral rock#2 rock soil#2 water',
    'Sky and space':
      'celestial_body constellation#2 sky outer_space universe galaxy#3 sunset sunrise#2 atmospheric_phenomenon',
    Wildlife: 'wildlife tree flower bird',
  },
  People: {
    Family: 'relative family#2 family domestic_partner child baby marriage wedding',
    Relationships: 'friend friendship lover love romance sexual_activity',
    Identity: 'people woman man juvenile ethnic_group personality',
    'Public figures': 'celebrity important_person explorer inventor',
    Emotions: 'emotion',
  },
  Politics: {
    Government:
      'government government#2 legislature government_department head_of_state legislator minister#2 political_system agency governor mayor cabinet#2 policy#2',
    Elections:
      'politics politics#2 politics#5 politician#2 politician election vote party campaigner voter political_campaign',
    Ideologies: 'political_orientation political_movement radical#3 activist protest#2',
    'International relations': 'diplomacy diplomat treaty foreign_policy world_organization alliance#3 peace war',
  },
  Science: {
    Physics: 'physics physicist physical_phenomenon elementary_particle particle#2 atom',
    Chemistry: 'chemistry chemist chemical_element compound#2 chemical_process molecule',
    Astronomy: 'astronomy astronomer celestial_body telescope spacecraft astronaut spaceflight',
    Research: 'science scientist research experiment scientific_theory lab scientific_instrument hypothesis#2',
  },
  Society: {
    Communities: 'society community class#3 association social_movement charity social_gathering population',
    'Social issues':
      'poverty discrimination racism immigration immigrant refugee welfare human_right feminism slavery homelessness',
    'Social sciences': 'social_science social_scientist psychology psychologist',
    Media: 'journalism journalist news news#2 newspaper magazine print_media mass_medium',
  },
  Technology: {
    Software:
      'software code#3 computer_science programming#2 programming_language programmer database data_processing computer_file data_structure',
    Computers: 'computer memory_device computer_circuit computer_memory_unit peripheral semiconductor_device',
    Internet: 'computer_network web_site web_page electronic_mail blog',
    'Artificial intelligence': 'artificial_intelligence automaton#2',
    Electronics:
      'electronics electronic_equipment electronic_device electrical_device telecommunication communication_system',
    Machines: 'technology machine mechanical_device tool home_appliance',
  },
};

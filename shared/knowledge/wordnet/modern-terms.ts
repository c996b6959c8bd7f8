/**
 * What people tag today and WordNet, which was last revised in 2011, lacks or ranks low: by subtopic, titles with their
 * other names after `=`. A name is taken to mean this more often than not, unless it ends in `?`. Model-written.
 */
const MODERN_TERMS: Record<string, string> = {
  Software: `Python (programming language), Java (programming language), Ruby (programming language), Rust (programming language),
    Go? (programming language)=golang, Swift (programming language), C (programming language), R (programming language), JavaScript=js=ecmascript,
    TypeScript, C++=cpp, C#=csharp, PHP, Perl, Kotlin, Scala, Haskell, Clojure, Erlang, Elixir? (programming language), Dart? (programming language),
    Lua, Lisp, Objective-C, MATLAB, SQL, Bash (shell), shell? (computing)=command line=CLI, PowerShell, Django, Flask (framework),
    Ruby on Rails=Rails, Laravel, Spring? (framework)=Spring Boot, Hibernate? (framework), Maven, Gradle, Flutter (framework),
    React (library)=reactjs=react.js, Angular (framework)=angularjs, Vue=vuejs=vue.js, Node.js=nodejs=Node, jQuery, npm, webpack, dotnet=asp.net,
    Git (software), GitHub, version control, Stack Overflow, Docker (software), Kubernetes=k8s, DevOps, Ansible, Terraform,
    cloud computing=cloud?, Amazon Web Services=AWS, Azure (cloud), serverless, microservice, API, REST? (web service), JSON, XML, YAML, GraphQL, MySQL,
    PostgreSQL=postgres, SQLite, MongoDB, Redis, NoSQL, Elasticsearch, Hadoop, Apache (software), Spark? (software), NumPy, pandas? (library),
    open source=opensource=foss=free software, Ubuntu, Debian, Android (operating system), Windows (operating system), iOS, macOS=osx,
    app=mobile app=application?, software development=software engineering=coding=development?=dev, software developer=developer,
    unit testing=testing?, debugging=bug?, regular expression=regex, multithreading=concurrency, array (computing), string? (computing),
    query (computing), framework (software), plugin, user interface=UI=GUI, Vim (editor), Emacs, Xcode, Eclipse? (software), Visual Studio=vscode,
    Photoshop, Excel (software), user experience=ux=usability, cybersecurity=infosec=computer security=security?, malware=ransomware, encryption,
    Microsoft`,
  Internet: `World Wide Web=web, HTML=HTML5, CSS=css3, HTTP, Ajax (programming), web design=webdesign, web development=webdev, front end=frontend,
    back end=backend, server (computing), browser (software), Web 2.0=web2.0, Semantic Web=linked data, RDF, RSS, wiki, Wikipedia, WordPress, Drupal,
    Firefox, Google Chrome, social media=social network=social networking, Facebook, Twitter=tweet, Instagram, TikTok, YouTube, Reddit, LinkedIn,
    WhatsApp, Flickr, podcast, hashtag, folksonomy=social bookmarking=tagging, online, streaming media=streaming=live stream, SEO, VPN, Nginx,
    phishing, spam (e-mail), Internet of things=IoT`,
  Computers: `Apple? (company), Mac (computer)=MacBook, Intel, Nvidia, IBM, iPad, computer hardware=hardware, GPU, USB, SSD, Raspberry Pi, Arduino,
    quantum computing, virtual reality=VR, augmented reality`,
  'Artificial intelligence': `AI, machine learning=ML, deep learning, reinforcement learning, supervised learning,
    unsupervised learning=self-supervised learning, representation learning, transfer learning, federated learning, meta-learning,
    computer vision=image recognition=object detection, natural language processing=NLP, language model=large language model=LLM,
    generative model=generative AI, neural network=deep neural network=convolutional neural network=graph neural network, ChatGPT, chatbot,
    TensorFlow, PyTorch, data science=big data=data analytics, recommender system, information retrieval`,
  Electronics: `high technology=tech, gadgets, smartphone=mobile, iPhone, Samsung, Bluetooth, 5G, smartwatch, 3D printing, e-reader, drone (aircraft)`,
  Games: `video gaming=gaming=gamer, game development=gamedev=game design, esports, Nintendo, PlayStation, Xbox, Minecraft, Fortnite, Pokémon,
    role-playing game=RPG=MMORPG, Dungeons & Dragons=dnd, chess, poker, Lego, sudoku`,
  Sports: `NBA, NFL, NHL, MLB, FIFA, UEFA, Premier League, Champions League, Super Bowl, Formula One=Formula 1=F1, mixed martial arts=MMA=UFC,
    parkour, running=trail running, triathlon, cricket, climbing=bouldering, squash? (sport), striker (football), midfielder, match (sport)`,
  'Film and television': `film, horror film=horror, science fiction film=sci-fi=scifi, anime, animated film=animation, superhero,
    romantic comedy=romcom, reality TV, TV series=TV show, Netflix, HBO, Disney, Pixar, Star Wars, Star Trek`,
  Entertainment: 'manga, cosplay, stand-up comedy, webcomic, Internet meme=meme',
  Music: `rock music=rock, pop music=pop, punk rock=punk, metal music=metal=heavy metal, folk music=folk, country music=country?, soul music=soul,
    jazz, rap, hip hop=hiphop, funk, classical music=classical, indie music=indie=indie rock=indie pop, alternative rock=alternative?, hard rock, classic rock,
    progressive rock=prog, psychedelic rock=psychedelic, post-rock, post-punk, new wave, hardcore punk=hardcore, grunge, shoegaze, emo, Britpop,
    death metal, black metal, thrash metal, metalcore, electronic music=electronica=EDM=electro=electronic?, house music=house?,
    trance music=trance, ambient music=ambient=chillout=downtempo, acoustic music=acoustic, instrumental music=instrumental, dubstep,
    drum and bass=dnb, trip hop, synth-pop=synthpop, K-pop, J-pop, ska, RnB, lo-fi, singer-songwriter, soundtrack, bass (instrument), vinyl record=vinyl,
    remix, playlist, Spotify`,
  'Visual arts': 'design, graphic design, street art, digital art, pixel art, typography, interior design',
  Photography: `DSLR=mirrorless, Canon (company), Nikon, Leica, Fujifilm, Lightroom, selfie, bokeh, HDR, camera lens=lens, aperture, shutter speed,
    long exposure, golden hour, flash? (photography), macro photography=macro, portrait photography=portrait,
    black-and-white photography=black and white=bw=monochrome, street photography`,
  Crafts: 'DIY=do it yourself, woodworking',
  Leisure: 'camping, backpacking, road trip',
  Media: 'mass media=media',
  Companies: 'startup, entrepreneurship, Amazon (company), project management, human resources, supply chain, SaaS',
  Commerce: 'e-commerce=ecommerce=online shopping, digital marketing, eBay',
  Finance: 'cryptocurrency=crypto, Bitcoin, Ethereum, blockchain, fintech, crowdfunding, personal finance, PayPal',
  Work: 'remote work, freelancing',
  Diseases: 'COVID-19=covid=coronavirus',
  Fitness: 'physical fitness=fitness, mental health, mindfulness=meditation, Pilates, CrossFit, self-care',
  'Food and drink': `veganism=vegan, vegetarian food=vegetarian, gluten-free, street food, craft beer, sourdough, foodie, meal prep, slow cooker,
    air fryer, barbecue=BBQ, ramen, chicken (food)`,
  Climate: 'climate crisis, carbon footprint=carbon emissions, net zero',
  Ecology: 'natural environment=environment, sustainability=sustainable development, permaculture',
  Energy: 'renewable energy=renewables=clean energy',
  Transport: 'electric vehicle=electric car, self-driving car=autonomous vehicle, Uber',
  Teaching: 'e-learning=elearning=online learning=online course, MOOC, educational technology=edtech',
  Government: 'Barack Obama=Obama, Donald Trump=Trump, Joe Biden=Biden, Brexit',
  'Social issues': 'LGBT=LGBTQ, social justice, misinformation=fake news',
};

export interface ModernTerm {
  title: string;
  subtopic: string;
  names: { name: string; isUsual: boolean }[];
}

export function parseModernTerms(): ModernTerm[] {
  return Object.entries(MODERN_TERMS).flatMap(([subtopic, list]) =>
    list.split(/,\s+/).map((term) => ({
      title: term.replaceAll(/\?|=.*/g, ''),
      subtopic,
      names: term.split('=').map((name) => ({ name: name.replaceAll(/\?| \(.*/g, ''), isUsual: !name.includes('?') })),
    })),
  );
}

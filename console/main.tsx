import './styles/index.css';
import { render } from 'preact';

render(<h1>Tagprint</h1>, document.body);

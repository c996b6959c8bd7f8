import './styles/index.css';
import { render } from 'preact';
import { PALETTE } from '../shared/reporting/palette.ts';
import { adoptStyles } from './adopt-styles.ts';
import { App } from './app.tsx';

adoptStyles(PALETTE);
render(<App />, document.body);

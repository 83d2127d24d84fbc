import type { ComponentChildren } from 'preact';

interface PickProps {
  /** One of a group, or else a switch of its own. */
  group?: string;
  title: string;
  isOn: boolean;
  onPick(): void;
  children?: ComponentChildren;
}

export function Pick({ group, title, isOn, onPick, children }: PickProps) {
  const shared = { checked: isOn, onChange: onPick };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two
    <label class="pick">
      {group ? <input type="radio" name={group} {...shared} /> : <input type="checkbox" {...shared} />}
      <span>
        <b>{title}</b>
        {children && <small>{children}</small>}
      </span>
    </label>
  );
}

export function FileButton({ label, accept, onFile }: { label: string; accept: string; onFile(file: File): void }) {
  return (
    <label class="button file">
      {label}
      <input
        type="file"
        accept={accept}
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          // So that the same file can be picked again once it has been mended.
          currentTarget.value = '';
          if (file) onFile(file);
        }}
      />
    </label>
  );
}

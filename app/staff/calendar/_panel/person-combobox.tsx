"use client";

import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import {
  ComboBox,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  Text,
  type Key,
} from "react-aria-components";
import useSWR from "swr";
import type { PersonSearchResults } from "../../_front-desk/find-people";

interface Props {
  label: string;
  /** The `person` parameter: an id, `newPersonId` or empty. */
  personId: string;
  newPersonId: string;
  defaultText: string;
}

async function fetchPeople(url: string): Promise<PersonSearchResults> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`GET /api/staff/people returned status ${response.status}.`);
  return (await response.json()) as PersonSearchResults;
}

/** Submits its form's `person` and `q` on selection. Without JavaScript it is a search field. */
export function PersonCombobox({ label, personId, newPersonId, defaultText }: Props): ReactNode {
  const personRef = useRef<HTMLInputElement>(null);
  const inputRef = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(defaultText);
  const [selection, setSelection] = useState<{ id: string }>();
  const [selectedKey, setSelectedKey] = useState<Key | null>(null);
  const [searchText, setSearchText] = useState("");
  const { data, error } = useSWR<PersonSearchResults, Error>(
    searchText ? `/api/staff/people?q=${encodeURIComponent(searchText)}` : null,
    fetchPeople,
    { keepPreviousData: true },
  );
  // `ComboBox` misses focus and input that precede hydration, and would never open its list.
  useLayoutEffect(() => {
    const input = inputRef.current;
    if (!input) return;
    if (input === document.activeElement)
      input.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
    if (input.value === input.defaultValue) return;
    setText(input.value);
    setSearchText(input.value.trim());
  }, []);
  // An effect, so that the form is submitted with the selection's values.
  useEffect(() => {
    if (selection) personRef.current?.form?.requestSubmit();
  }, [selection]);

  const people = data?.people ?? [];
  // Adding is offered only with the search's results, which prevents a duplicate record.
  const canAdd = data?.q === searchText;
  const items = searchText
    ? [
        ...people,
        ...(canAdd ? [{ id: newPersonId, name: `Add “${searchText}” as new`, details: "" }] : []),
      ]
    : [];
  const selectPerson = (key: Key | null): void => {
    setSelectedKey(key);
    if (key === null || key === selectedKey) return;
    setText(people.find(({ id }) => id === key)?.name ?? searchText);
    setSelection({ id: String(key) });
  };
  return (
    <>
      <input ref={personRef} type="hidden" name="person" value={selection?.id ?? personId} />
      <ComboBox
        name="q"
        items={items}
        inputValue={text}
        onInputChange={(value) => {
          setText(value);
          setSelectedKey(null);
          setSearchText(value.trim());
        }}
        onChange={selectPerson}
        value={selectedKey}
        allowsCustomValue
        allowsEmptyCollection={text.trim() !== ""}
        className="space-y-1.5"
      >
        <Label className="block font-medium">{label}</Label>
        <Input
          ref={inputRef}
          className="input"
          placeholder="Name, phone or chart number"
          maxLength={200}
          data-initial-focus={personId ? undefined : ""}
        />
        <Popover className="w-(--trigger-width) overflow-y-auto rounded-lg border border-line bg-white text-sm shadow-lg">
          <ListBox<PersonSearchResults["people"][number]>
            className="p-1"
            renderEmptyState={() => (
              <p className="px-2 py-1.5 text-muted">
                {error ? "That search didn't go through." : "Searching…"}
              </p>
            )}
          >
            {({ id, name, details }) => (
              <ListBoxItem
                textValue={id === newPersonId ? searchText : name}
                className="cursor-pointer rounded-md px-2 py-1.5 outline-none data-focused:bg-accent-soft"
              >
                <Text slot="label" className="block font-medium">
                  {name}
                </Text>
                {details && (
                  <Text slot="description" className="block text-xs text-muted">
                    {details}
                  </Text>
                )}
              </ListBoxItem>
            )}
          </ListBox>
        </Popover>
      </ComboBox>
    </>
  );
}

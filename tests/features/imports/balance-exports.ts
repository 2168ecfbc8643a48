// Made-up balances files in the layouts of other products. The clock is at 2027-03-01, and the payment term is 30 days.

export interface ExportStep {
  file: string;
  /** The options that the preview must ask for, with their answers. */
  answers?: Record<string, string>;
  /** By account holder: the amount owed and the amount overdue, in dollars. */
  expected: Record<string, [number, number]>;
}

/** Each step after the first is a later file of the same report. */
export const BALANCE_EXPORTS: Record<string, ExportStep[]> = {
  "QuickBooks Online aging summary": [
    {
      file: `Alder Street Dental
A/R Aging Summary
"As of January 28, 2027"

,Current,1 - 30,31 - 60,61 - 90,91 and over,Total
Amy Bird,239.00,,,,,$239.00
Bill Cole,,,85.00,,"1,200.00","$1,285.00"
Cara Dunn,,-25.00,,,,-$25.00
TOTAL,$239.00,-$25.00,$85.00,$0.00,"$1,200.00","$1,499.00"

"Thursday, Jan 28, 2027 09:14:02 AM GMT-8"`,
      expected: { "Amy Bird": [239, 239], "Bill Cole": [1285, 1285], "Cara Dunn": [-25, 0] },
    },
    {
      file: `Alder Street Dental
A/R Aging Summary
"As of February 28, 2027"

,Current,1 - 30,31 - 60,61 - 90,91 and over,Total
Amy Bird,60.00,239.00,,,,$299.00
Bill Cole,,,,85.00,700.00,$785.00
Cara Dunn,,,-25.00,,,-$25.00
TOTAL,$60.00,$239.00,-$25.00,$85.00,$700.00,"$1,059.00"

"Sunday, Feb 28, 2027 09:14:02 AM GMT-8"`,
      expected: { "Amy Bird": [299, 239], "Bill Cole": [785, 785], "Cara Dunn": [-25, 0] },
    },
  ],
  "QuickBooks Online aging detail": [
    {
      file: `Alder Street Dental
A/R Aging Detail
"As of January 31, 2027"

,Date,Transaction Type,Num,Customer,Due Date,Amount,Open Balance
31 - 60 days past due,,,,,,,
,11/15/2026,Invoice,1001,Amy Bird,12/15/2026,300.00,200.00
Total for 31 - 60 days past due,,,,,,$300.00,$200.00
1 - 30 days past due,,,,,,,
,12/20/2026,Invoice,1002,Bill Cole,01/19/2027,90.00,90.00
,01/20/2027,Payment,,Bill Cole,01/20/2027,-40.00,-40.00
Total for 1 - 30 days past due,,,,,,$50.00,$50.00
Current,,,,,,,
,01/25/2027,Invoice,1003,Amy Bird,03/26/2027,75.00,75.00
Total for Current,,,,,,$75.00,$75.00
TOTAL,,,,,,$425.00,$325.00`,
      expected: { "Amy Bird": [275, 200], "Bill Cole": [50, 50] },
    },
    {
      file: `Alder Street Dental
A/R Aging Detail
"As of February 28, 2027"

,Date,Transaction Type,Num,Customer,Due Date,Amount,Open Balance
31 - 60 days past due,,,,,,,
,12/20/2026,Invoice,1002,Bill Cole,01/19/2027,90.00,50.00
Total for 31 - 60 days past due,,,,,,$90.00,$50.00
Current,,,,,,,
,01/25/2027,Invoice,1003,Amy Bird,03/26/2027,75.00,75.00
,02/20/2027,Invoice,1004,Amy Bird,03/22/2027,200.00,200.00
Total for Current,,,,,,$275.00,$275.00
TOTAL,,,,,,$365.00,$325.00`,
      expected: { "Amy Bird": [275, 0], "Bill Cole": [50, 50] },
    },
  ],
  "QuickBooks Desktop open invoices": [
    {
      file: `,Type,Date,Num,P. O. #,Terms,Due Date,Aging,Open Balance
"Bird, Amy",,,,,,,,
,Invoice,12/14/2026,71,,Net 30,01/13/2027,46,120.00
,Credit Memo,12/20/2026,72,,,12/20/2026,,-20.00
"Total Bird, Amy",,,,,,,,100.00
"Cole, Bill",,,,,,,,
,Invoice,02/15/2027,73,,Net 30,03/17/2027,,55.00
"Total Cole, Bill",,,,,,,,55.00
TOTAL,,,,,,,,155.00`,
      answers: { asOf: "2027-02-28" },
      expected: { "Amy Bird": [100, 100], "Bill Cole": [55, 0] },
    },
  ],
  "QuickBooks customer balance detail, with a running balance": [
    {
      file: `Alder Street Dental
Customer Balance Detail
All Dates

,Date,Transaction Type,Num,Due Date,Amount,Open Balance,Balance
Amy Bird,,,,,,,
,12/14/2026,Invoice,1001,01/13/2027,300.00,200.00,200.00
,02/15/2027,Invoice,1003,03/17/2027,75.00,75.00,275.00
Total for Amy Bird,,,,,$375.00,$275.00,
TOTAL,,,,,$375.00,$275.00,`,
      answers: { asOf: "2027-02-28" },
      expected: { "Amy Bird": [275, 200] },
    },
  ],
  "QuickBooks customer balance summary": [
    {
      file: `Alder Street Dental
Customer Balance Summary
"As of February 28, 2027"

,Total
Amy Bird,239.00
Bill Cole,85.00
TOTAL,$324.00`,
      expected: { "Amy Bird": [239, 0], "Bill Cole": [85, 0] },
    },
  ],
  "Xero aged receivables by month": [
    {
      file: `Aged Receivables Summary
Alder Street Physio
As at 31 January 2027
Ageing by due date

Contact,Current,Jan 2027,Dec 2026,Nov 2026,Older,Total
Amy Bird,0.00,40.00,0.00,60.00,0.00,100.00
Bill Cole,0.00,0.00,0.00,0.00,25.00,25.00
Total,0.00,40.00,0.00,60.00,25.00,125.00
Percentage of total,0.00%,32.00%,0.00%,48.00%,20.00%,100.00%`,
      expected: { "Amy Bird": [100, 100], "Bill Cole": [25, 25] },
    },
    {
      file: `Aged Receivables Summary
Alder Street Physio
As at 28 February 2027
Ageing by due date

Contact,Current,Feb 2027,Jan 2027,Dec 2026,Older,Total
Amy Bird,30.00,0.00,40.00,0.00,10.00,80.00
Bill Cole,0.00,0.00,0.00,0.00,25.00,25.00
Total,30.00,0.00,40.00,0.00,35.00,105.00
Percentage of total,28.57%,0.00%,38.10%,0.00%,33.33%,100.00%`,
      expected: { "Amy Bird": [80, 50], "Bill Cole": [25, 25] },
    },
  ],
  "Xero aged receivables by month, with no year or total column": [
    {
      file: `Aged Receivables
As at 28 February 2027

Contact,Current,February,January,December,Older
Amy Bird,30.00,5.00,40.00,20.00,10.00`,
      // The title names no basis, so January's charges are due 30 days after January 31.
      expected: { "Amy Bird": [105, 30] },
    },
  ],
  "Xero aged receivables detail": [
    {
      file: `Aged Receivables Detail
Alder Street Physio
As at 28 February 2027
Ageing by due date

Invoice Date,Due Date,Invoice Number,Invoice Reference,Current,< 1 Month,1 Month,2 Months,Older,Total
Amy Bird,,,,,,,,,
14 Dec 2026,13 Jan 2027,INV-0001,,0.00,0.00,80.00,0.00,0.00,80.00
20 Feb 2027,22 Mar 2027,INV-0007,,45.00,0.00,0.00,0.00,0.00,45.00
Total Amy Bird,,,,45.00,0.00,80.00,0.00,0.00,125.00

Total,,,,45.00,0.00,80.00,0.00,0.00,125.00
Percentage of total,,,,36.00%,0.00%,64.00%,0.00%,0.00%,100.00%`,
      expected: { "Amy Bird": [125, 80] },
    },
  ],
  "Xero sales invoices": [
    {
      file: `ContactName,EmailAddress,POPostalCode,InvoiceNumber,Reference,InvoiceDate,DueDate,Total,TaxTotal,InvoiceAmountPaid,InvoiceAmountDue,Description,Quantity,UnitAmount,LineAmount,Currency,Type,Status
Amy Bird,amy@example.com,02139,INV-0001,,14/12/2026,13/01/2027,150.00,0,50.00,100.00,Exam,1,90,90,USD,Sales invoice,Awaiting Payment
Amy Bird,amy@example.com,02139,INV-0001,,14/12/2026,13/01/2027,150.00,0,50.00,100.00,X-ray,1,60,60,USD,Sales invoice,Awaiting Payment
Amy Bird,amy@example.com,02139,INV-0002,,15/02/2027,17/03/2027,70.00,0,0,70.00,Exam,1,70,70,USD,Sales invoice,Draft
Bill Cole,,02139,INV-0003,,15/02/2027,17/03/2027,70.00,0,0,70.00,Exam,1,70,70,USD,Sales invoice,Awaiting Payment`,
      answers: { asOf: "2027-02-28" },
      expected: { "Amy Bird": [100, 100], "Bill Cole": [70, 0] },
    },
  ],
  "Jane sales": [
    {
      file: `Location,Purchase Date,Invoice Date,Patient Guid,Patient,Item,Staff Member,Payer,Invoice #,Income Category,Details,Status,Subtotal,Total,Collected,Balance
Main,2026-12-14 10:00:00 -0800,2026-12-14,4411-12,Amy Bird,Massage,Ana Rivera,Patient,101-P01,Treatment Income,,unpaid,30.00,30.00,0.00,30.00
Main,2026-12-14 10:00:00 -0800,2026-12-14,4411-12,Amy Bird,Massage,Ana Rivera,Blue Cross,101-C01,Treatment Income,,submitted,90.00,90.00,0.00,90.00
Main,2027-02-20 10:00:00 -0800,2027-02-20,4411-13,Bill Cole,Massage,Ana Rivera,Patient,102-P01,Treatment Income,,partially_paid,120.00,120.00,20.00,100.00
Main,2027-02-21 10:00:00 -0800,2027-02-21,4411-13,Bill Cole,Massage,Ana Rivera,Patient,103-P01,Treatment Income,,no_charge,0.00,0.00,0.00,0.00`,
      answers: {
        asOf: "2027-02-28",
        "value.payer.Blue Cross": "insurer",
        "value.invoiceStatus.submitted": "open",
      },
      expected: { "Amy Bird": [30, 30], "Bill Cole": [100, 0] },
    },
  ],
  "Cliniko outstanding invoices": [
    {
      file: `Invoice #,Issue date,Patient,Practitioner,Business,Status,Invoice total,Amount outstanding
211,14 Dec 2026,Amy Bird,Ana Rivera,Main,Open,95.00,45.00
230,20 Feb 2027,Amy Bird,Ana Rivera,Main,Open,95.00,95.00
Total,,,,,,190.00,140.00`,
      answers: { asOf: "2027-02-28" },
      expected: { "Amy Bird": [140, 45] },
    },
  ],
  "OpenEMR collections, with no balance column": [
    {
      file: `Name,ID,Invoice,Svc Date,Charge,Adjust,Paid
"Zane, Val",12,12.101,2026-09-02,200.00,50.00,20.00
"Zane, Val",12,12.140,2027-02-20,85.00,0.00,0.00`,
      answers: {
        asOf: "2027-02-28",
        "column.paidMinor": "Paid",
        "column.adjustmentMinor": "Adjust",
        adjustments: "subtract",
      },
      expected: { "Val Zane": [215, 130] },
    },
  ],
  "OpenEMR collections, with negative adjustments": [
    {
      file: `Name,ID,Invoice,Svc Date,Charge,Adjust,Paid
"Zane, Val",12,12.101,2026-09-02,200.00,-50.00,20.00`,
      answers: {
        asOf: "2027-02-28",
        "column.paidMinor": "Paid",
        "column.adjustmentMinor": "Adjust",
        adjustments: "add",
      },
      expected: { "Val Zane": [130, 130] },
    },
  ],
  "Open Dental aging of A/R": [
    {
      file: `Aging of Accounts Receivable
Alder Street Dental
As of 01/28/2027
Any Balance

Guarantor,0-30 Days,31-60 Days,61-90 Days,> 90 Days,Total,-W/O Est,-Ins Est,=Patient
"Webb, Ted",0.00,0.00,500.00,0.00,500.00,100.00,250.00,150.00
"Yates, Una M",0.00,45.50,0.00,0.00,45.50,0.00,0.00,45.50
,0.00,45.50,500.00,0.00,545.50,100.00,250.00,195.50`,
      expected: { "Ted Webb": [150, 150], "Una M Yates": [45.5, 45.5] },
    },
    {
      file: `Aging of Accounts Receivable
Alder Street Dental
As of 02/28/2027
Any Balance

Guarantor,0-30 Days,31-60 Days,61-90 Days,> 90 Days,Total,-W/O Est,-Ins Est,=Patient
"Webb, Ted",0.00,0.00,0.00,150.00,150.00,0.00,0.00,150.00
"Yates, Una M",80.00,0.00,45.50,0.00,125.50,0.00,60.00,65.50
,80.00,0.00,45.50,150.00,275.50,0.00,60.00,215.50`,
      expected: { "Ted Webb": [150, 150], "Una M Yates": [65.5, 45.5] },
    },
  ],
  "Open Dental patients, two of a family with the same balance": [
    {
      file: `PatNum,LName,FName,Guarantor,Zip,EstBalance
17,Webb,Ted,17,02139,0
18,Webb,Ann,17,02139,40
19,Webb,Joe,17,02139,40`,
      answers: { asOf: "2027-02-28", balanceScope: "patient" },
      expected: { "Ted Webb": [80, 0] },
    },
  ],
  "Dentrix aging report": [
    {
      file: `AGING REPORT
Alder Street Dental
Date: 02/28/2027,,,,,,,,Page: 1

GUARANTOR,PHONE,0->30,31->60,61->90,91->,INS. EST,GUAR. PORTION,BALANCE
"Rudd, Ned",(617)555-0111,100.00,0.00,50.00,0.00,0.00,150.00,150.00
"*Shaw, Oda",( ) -,0.00,0.00,0.00,300.00,200.00,100.00,300.00
TOTALS:,,100.00,0.00,50.00,300.00,200.00,250.00,450.00
PERCENT:,,22.2%,0.0%,11.1%,66.7%,,,`,
      answers: { asOf: "2027-02-28" },
      expected: { "Ned Rudd": [150, 50], "Oda Shaw": [100, 100] },
    },
  ],
  "Dentrix patients under a guarantor, with the same balance": [
    {
      file: `Patient Balances
As of 02/28/2027

Guarantor,Patient,0-30,31-60,61-90,Over 90,Balance
"Rudd, Ned","Rudd, Ann",0.00,0.00,40.00,0.00,40.00
"Rudd, Ned","Rudd, Joe",0.00,0.00,40.00,0.00,40.00
TOTAL,,0.00,0.00,80.00,0.00,80.00`,
      answers: { balanceScope: "patient" },
      expected: { "Ned Rudd": [80, 80] },
    },
  ],
  "Dentrix patients, with a family whose balances differ": [
    {
      file: `As of 02/28/2027

Guarantor,Patient,Balance
"Rudd, Ned","Rudd, Ann",40.00
"Rudd, Ned","Rudd, Joe",40.00
"Shaw, Oda","Shaw, Oda",10.00
"Shaw, Oda","Shaw, Tim",15.00`,
      expected: { "Ned Rudd": [80, 0], "Oda Shaw": [25, 0] },
    },
  ],
  "Dentrix patients, with the family's aging on each row": [
    {
      file: `As of 01/28/2027

Guarantor,Patient,0-30,Over 30
"Rudd, Ned","Rudd, Ann",0.00,40.00
"Rudd, Ned","Rudd, Joe",0.00,40.00`,
      answers: { balanceScope: "family" },
      expected: { "Ned Rudd": [40, 40] },
    },
    {
      file: `As of 02/28/2027

Guarantor,Patient,0-30,Over 30
"Rudd, Ned","Rudd, Ann",25.00,40.00
"Rudd, Ned","Rudd, Joe",25.00,40.00`,
      expected: { "Ned Rudd": [65, 40] },
    },
  ],
  "Open Dental procedures, with negative payments and write-offs": [
    {
      file: `As of 02/28/2027

Patient,Procedure Date,Charges,Ins Paid,Write-off,Pat Paid
"Webb, Ted",12/14/2026,500.00,-250.00,-100.00,-20.00`,
      answers: {
        "column.paidMinor": "Pat Paid",
        "column.insurancePaidMinor": "Ins Paid",
        "column.writeOffMinor": "Write-off",
      },
      expected: { "Ted Webb": [130, 130] },
    },
  ],
  "Square invoices": [
    {
      file: `Invoice Token,Invoice Date,Time Zone,Invoice ID,Customer Name,Customer Email,Customer Phone,Invoice Title,Status,Requested Amount,Due Date,Last Payment Date,Amount Paid
inv:1,2026-12-14,Eastern Time (US & Canada),000001,Amy Bird,amy@example.com,,Exam,Overdue,$120.00,2027-01-13,,$20.00
inv:2,2027-01-15,Eastern Time (US & Canada),000002,Bill Cole,,,Exam,Unpaid,$60.00,2027-03-15,,$0.00
inv:3,2027-01-15,Eastern Time (US & Canada),000003,Bill Cole,,,Exam,Canceled,$99.00,2027-01-15,,$0.00`,
      answers: { asOf: "2027-01-31", "column.paidMinor": "Amount Paid" },
      expected: { "Amy Bird": [100, 100], "Bill Cole": [60, 0] },
    },
    {
      file: `Invoice Token,Invoice Date,Time Zone,Invoice ID,Customer Name,Customer Email,Customer Phone,Invoice Title,Status,Requested Amount,Due Date,Last Payment Date,Amount Paid
inv:1,2026-12-14,Eastern Time (US & Canada),000001,Amy Bird,amy@example.com,,Exam,Paid,$120.00,2027-01-13,2027-02-14,$120.00
inv:2,2027-01-15,Eastern Time (US & Canada),000002,Bill Cole,,,Exam,Unpaid,$60.00,2027-03-15,,$0.00
inv:4,2027-02-15,Eastern Time (US & Canada),000004,Bill Cole,,,Exam,Overdue,$35.00,2027-02-15,,$0.00`,
      answers: { asOf: "2027-02-28" },
      expected: { "Amy Bird": [0, 0], "Bill Cole": [95, 35] },
    },
  ],
};
